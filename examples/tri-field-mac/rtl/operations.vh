// The values of the unit's port `operation`. Those below SHACR multiply.
localparam [3:0]
    UMAC     = 4'd0,
    UMAC2    = 4'd1,
    GF2MAC   = 4'd2,
    GF3MAC   = 4'd3,
    UMUL     = 4'd4,
    SMUL     = 4'd5,
    SHACR    = 4'd8,
    WR_ASR18 = 4'd9,
    WR_Y     = 4'd10,
    WR_ASR20 = 4'd11;
