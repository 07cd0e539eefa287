// The product of a and four bits of b, as one row of signed digits and without an addition.
//
// The nibble is written 4p - m, so the row is 4(pa) - ma, and both multiples are only selected.
// For an integer, p is the nibble / 4 rounded up, from 0 to 4, and m is from 0 to 3. For a
// polynomial nothing carries: p is the upper two bits, and m is the negative of the lower two.
`default_nettype none

module partial_product (
    input  wire        binary,
    input  wire        ternary,
    input  wire [3:0]  nibble,
    input  wire [35:0] once,
    input  wire [35:0] twice,
    input  wire [35:0] thrice,
    output reg  [37:0] plus,
    output reg  [37:0] minus
);
    reg [2:0] p;
    reg [1:0] m;
    reg [35:0] pa, ma;

    function [35:0] multiple(input [1:0] factor);
        multiple = {36{factor == 1}} & once
                 | {36{factor == 2}} & twice
                 | {36{factor == 3 && !ternary}} & thrice;
    endfunction

    always @(binary, ternary, nibble, once, twice, thrice) begin
        p = nibble[3:2] + (!binary && !ternary && nibble[1:0] != 0);
        m = binary ? nibble[1:0] : ternary ? {nibble[0], nibble[1]} : -nibble[1:0];
        pa = multiple(p[1:0]) | {36{p[2]}} & once << 2;
        ma = multiple(m);

        // A sign bit has a negative weight, so each goes into the other vector.
        plus = {ma[35], pa[34:0], 2'b0};
        minus = {pa[35], ma[35], ma};
    end
endmodule

`default_nettype wire
