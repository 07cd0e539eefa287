// The multiply-accumulate unit: its control, and the accumulator %asr20:%y:%asr18.
//
// An operation is taken at the rising edge that ends a cycle with `start` and `ready`, and its
// operands are needed in that cycle only. A product goes through two stages in two halves:
//
//     cycle     multiplier             adder          ready
//     0         rs1 * rs2[31:16]                      1
//     1         rs1 * rs2[15:0]        upper half     0
//     2         the next product       lower half     1
//
// The outputs and the other operations see the adder's sum, so they need not wait for cycle 3.
`default_nettype none

module mac #(
    parameter POLYNOMIALS = 1          // 0 leaves out GF2MAC and GF3MAC
) (
    input  wire        clock,
    input  wire        reset,          // synchronous; clears the accumulator
    input  wire        start,
    input  wire [3:0]  operation,
    input  wire [31:0] rs1,            // also the value that WR_* writes
    input  wire [31:0] rs2,
    output wire        ready,
    output wire [71:0] accumulator,    // while ready: after all operations of earlier cycles
    output wire [31:0] low_word        // in cycle 2 of UMUL and SMUL: the value for rd
);
    `include "operations.vh"

    // Which half of a product the pipeline register holds.
    reg upper, lower;
    assign ready = !upper;

    wire taken = start && ready;
    wire is_signed = operation == SMUL;

    // The kind of product in the multiplier, and a cycle later in the adder.
    reg  add_binary, add_ternary, add_native;
    wire binary  = POLYNOMIALS && (upper ? add_binary  : start && operation == GF2MAC);
    wire ternary = POLYNOMIALS && (upper ? add_ternary : start && operation == GF3MAC);
    wire native  = upper ? add_native : start && (operation == UMUL || is_signed);

    reg  [33:0] held_a;
    reg  [15:0] held_b;
    wire [33:0] a = upper              ? held_a
                  : operation == UMAC2 ? {1'b0, rs1, 1'b0}
                  :                      {{2{is_signed && rs1[31]}}, rs1};
    wire [15:0] b = upper ? held_b : rs2[31:16];

    // UMUL and SMUL must keep %asr18, so they build their product in %y and in `middle`. The
    // multiplier reads rs2 as unsigned; if it is negative, they start from -2^32 rs1 instead of 0.
    reg         negative_b;
    reg  [15:0] middle;
    reg  [71:0] stored;
    wire [63:0] native_addend = upper ? {64{negative_b}} & ~{held_a[31:0], 32'b0}
                                      : {stored[63:32], middle, 16'b0};

    wire [71:0] sum;
    datapath datapath (
        .clock(clock),
        .binary(binary), .ternary(ternary), .a(a), .b(b),
        .add_binary(add_binary), .add_ternary(add_ternary), .upper(upper), .lower(lower),
        .addend({stored[71:64], add_native ? native_addend : stored[63:0]}), .carry(negative_b),
        .sum(sum)
    );

    assign accumulator = add_native ? {stored[71:64], sum[63:32], stored[31:0]} : sum;
    assign low_word = sum[31:0];

    always @(posedge clock) begin
        held_a <= a;
        held_b <= rs2[15:0];
        middle <= sum[31:16];

        upper <= taken && operation < SHACR;
        lower <= upper;
        negative_b <= taken && is_signed && rs2[31];
        {add_binary, add_ternary, add_native} <= {binary, ternary, native};

        stored <= accumulator;
        if (taken)
            case (operation)
                SHACR:    stored        <= accumulator >> 32;
                WR_ASR18: stored[31:0]  <= rs1;
                WR_Y:     stored[63:32] <= rs1;
                WR_ASR20: stored[71:64] <= rs1[7:0];
                default:  ;
            endcase

        if (reset)
            {upper, lower, negative_b, add_binary, add_ternary, add_native, stored} <= 0;
    end
endmodule

`default_nettype wire
