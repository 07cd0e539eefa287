// x + 2^SHIFT y in redundant signed digits, by two rows of cells. SHIFT is even, to keep trits whole.
`default_nettype none

module rsd_adder #(
    parameter DIGITS = 4,
    parameter SHIFT = 2
) (
    input  wire                  binary,
    input  wire                  ternary,
    input  wire [DIGITS-1:0]     x_plus,
    input  wire [DIGITS-1:0]     x_minus,
    input  wire [DIGITS-1:0]     y_plus,
    input  wire [DIGITS-1:0]     y_minus,
    output wire [DIGITS+SHIFT:0] plus,
    output wire [DIGITS+SHIFT:0] minus
);
    // Below y there is nothing to add.
    assign plus[SHIFT-1:0] = x_plus[SHIFT-1:0];
    assign minus[SHIFT-1:0] = x_minus[SHIFT-1:0];
    wire [DIGITS:0] above_plus = x_plus >> SHIFT, above_minus = x_minus >> SHIFT;

    wire [DIGITS:0] partial_plus, partial_minus;
    unified_cells #(DIGITS + 1) add_plus (
        .binary(binary), .ternary(ternary),
        .x(above_plus), .y({1'b0, y_plus}), .z(above_minus),
        .carries(partial_plus), .sums(partial_minus)
    );

    // The same cells, with every sign reversed.
    unified_cells #(DIGITS + 1) add_minus (
        .binary(binary), .ternary(ternary),
        .x(partial_minus), .y({1'b0, y_minus}), .z(partial_plus),
        .carries(minus[DIGITS+SHIFT:SHIFT]), .sums(plus[DIGITS+SHIFT:SHIFT])
    );
endmodule

`default_nettype wire
