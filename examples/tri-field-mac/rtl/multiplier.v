// a * b in redundant signed digits, by a tree of three adders.
//
// a is a word, widened in two's complement so that it can be signed or doubled. b is half a word.
`default_nettype none

module multiplier (
    input  wire        binary,
    input  wire        ternary,
    input  wire [33:0] a,
    input  wire [15:0] b,
    output wire [51:0] plus,
    output wire [51:0] minus
);
    localparam [35:0] EVEN = {18{2'b01}};

    // The multiples of a by two bits of b. Over F2, 10 is x and 11 is x + 1. Over F3, 10 is -1,
    // which swaps the bits of each trit, and 11 is never selected.
    reg [35:0] once, shifted, twice, thrice, carries;
    always @* begin
        once = {{2{a[33]}}, a};
        shifted = once << 1;
        twice = ternary ? shifted & ~EVEN | once >> 1 & EVEN : shifted;
        carries = (once + shifted) ^ once ^ shifted;
        thrice = once ^ shifted ^ (binary ? 36'b0 : carries);
    end

    wire [37:0] row_plus [0:3], row_minus [0:3];
    genvar i;
    generate
        for (i = 0; i < 4; i = i + 1) begin : rows
            partial_product row (
                .binary(binary), .ternary(ternary), .nibble(b[4*i +: 4]),
                .once(once), .twice(twice), .thrice(thrice),
                .plus(row_plus[i]), .minus(row_minus[i])
            );
        end
    endgenerate

    wire [42:0] low_plus, low_minus, high_plus, high_minus;
    rsd_adder #(.DIGITS(38), .SHIFT(4)) low_byte (
        .binary(binary), .ternary(ternary),
        .x_plus(row_plus[0]), .x_minus(row_minus[0]), .y_plus(row_plus[1]), .y_minus(row_minus[1]),
        .plus(low_plus), .minus(low_minus)
    );
    rsd_adder #(.DIGITS(38), .SHIFT(4)) high_byte (
        .binary(binary), .ternary(ternary),
        .x_plus(row_plus[2]), .x_minus(row_minus[2]), .y_plus(row_plus[3]), .y_minus(row_minus[3]),
        .plus(high_plus), .minus(high_minus)
    );
    rsd_adder #(.DIGITS(43), .SHIFT(8)) both_bytes (
        .binary(binary), .ternary(ternary),
        .x_plus(low_plus), .x_minus(low_minus), .y_plus(high_plus), .y_minus(high_minus),
        .plus(plus), .minus(minus)
    );
endmodule

`default_nettype wire
