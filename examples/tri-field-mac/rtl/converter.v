// plus - minus as plain bits, modulo 2^DIGITS for integers. DIGITS is even.
//
// It is one subtractor, whose borrows go where the carries of unified_cells go.
`default_nettype none

module converter #(
    parameter DIGITS = 2
) (
    input  wire              binary,
    input  wire              ternary,
    input  wire [DIGITS-1:0] plus,
    input  wire [DIGITS-1:0] minus,
    output reg  [DIGITS-1:0] value
);
    localparam [DIGITS-1:0] EVEN = {DIGITS{2'b01}};

    reg [DIGITS-1:0] nonzero, negative, positive, into_even, into_odd, threes;
    always @* begin
        nonzero = plus ^ minus;
        negative = minus & ~plus;
        positive = plus & ~minus;

        into_even = 0;
        if (!binary && !ternary) into_even = (plus - minus) ^ nonzero;
        if (ternary)             into_even = into_even | negative >> 1 | ~nonzero >> 1 & negative;
        into_odd = binary ? 0 : (negative | ~nonzero & into_even) << 1;
        value = nonzero ^ (into_even & EVEN | into_odd & ~EVEN);

        // Only 3 - 0 gives the trit 11, which must be written 00.
        threes = ternary ? positive & positive >> 1 & EVEN : 0;
        value = value & ~(threes | threes << 1);
    end
endmodule

`default_nettype wire
