// A row of adder cells with no carry chain: x + y - z = carries - sums.
//
// Each cell is a full adder with one negative input. The three kinds of operand differ only in
// where its carry goes:
//
//     integers   to the next digit
//     binary     nowhere, since 2 = 0
//     ternary    to the other digit of the same pair, since 4 = 1
//
// So a trit is any two pairs of bits whose difference is right modulo 3.
`default_nettype none

module unified_cells #(
    parameter DIGITS = 2
) (
    input  wire              binary,
    input  wire              ternary,
    input  wire [DIGITS-1:0] x,
    input  wire [DIGITS-1:0] y,
    input  wire [DIGITS-1:0] z,
    output reg  [DIGITS-1:0] carries,
    output reg  [DIGITS-1:0] sums
);
    localparam [DIGITS-1:0] EVEN = {DIGITS{2'b01}};

    reg [DIGITS-1:0] differ, leaving;
    always @* begin
        differ = x ^ y;
        sums = differ ^ z;
        leaving = differ & ~z | x & y;

        carries = 0;
        if (!binary)             carries = carries | leaving << 1 & ~EVEN;
        if (!binary && !ternary) carries = carries | leaving << 1 & EVEN;
        if (ternary)             carries = carries | leaving >> 1 & EVEN;
    end
endmodule

`default_nettype wire
