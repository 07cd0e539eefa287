// The two stages, for integers, binary and ternary polynomials.
//
// A value in redundant signed digits is two vectors, and stands for `plus` - `minus`. The pipeline
// register holds that form, so a product is converted only once, together with the accumulator.
`default_nettype none

module datapath (
    input  wire        clock,

    // First stage: a * b, with a in two's complement and b unsigned.
    input  wire        binary,
    input  wire        ternary,
    input  wire [33:0] a,
    input  wire [15:0] b,

    // Second stage: sum = addend + carry + the last cycle's product * (2^16 upper + lower).
    input  wire        add_binary,
    input  wire        add_ternary,
    input  wire        upper,
    input  wire        lower,
    input  wire [71:0] addend,
    input  wire        carry,
    output wire [71:0] sum
);
    wire [51:0] product_plus, product_minus;
    multiplier multiplier (
        .binary(binary), .ternary(ternary), .a(a), .b(b),
        .plus(product_plus), .minus(product_minus)
    );

    reg [51:0] held_plus, held_minus;
    always @(posedge clock) begin
        held_plus <= product_plus;
        held_minus <= product_minus;
    end

    function [71:0] aligned(input [51:0] digits, input is_upper, input is_lower);
        aligned = {4'b0, digits & {52{is_upper}}, 16'b0} | {20'b0, digits & {52{is_lower}}};
    endfunction

    wire [71:0] total_plus, total_minus;
    unified_cells #(72) accumulate (
        .binary(add_binary), .ternary(add_ternary),
        .x(addend), .y(aligned(held_plus, upper, lower)), .z(aligned(held_minus, upper, lower)),
        .carries(total_plus), .sums(total_minus)
    );

    // No integer carry enters digit 0, which leaves room for `carry`.
    converter #(72) converter (
        .binary(add_binary), .ternary(add_ternary),
        .plus(total_plus | {71'b0, carry}), .minus(total_minus), .value(sum)
    );
endmodule

`default_nettype wire
