// For comparison: rtl/datapath.v for integers only, with the arithmetic left to the synthesiser.
`default_nettype none

module datapath (
    input  wire        clock,
    input  wire        binary,
    input  wire        ternary,
    input  wire [33:0] a,
    input  wire [15:0] b,
    input  wire        add_binary,
    input  wire        add_ternary,
    input  wire        upper,
    input  wire        lower,
    input  wire [71:0] addend,
    input  wire        carry,
    output wire [71:0] sum
);
    // Yosys makes this smaller than a signed product, whose rows it extends to the full width.
    reg [49:0] product;
    always @(posedge clock)
        product <= a[32:0] * b - {b & {16{a[33]}}, 33'b0};

    wire [71:0] wide = {{22{product[49]}}, product};
    assign sum = addend + ({72{upper}} & wide << 16 | {72{lower}} & wide) + carry;
endmodule

`default_nettype wire
