// Replays the file +trace=FILE, offering each instruction as soon as the last one was taken.
//
// A line is `mnemonic rs1 rs2 rd accumulator`, in hexadecimal. The last two are the expected results.
`default_nettype none

module replay;
    `include "operations.vh"

    reg clock = 0, reset = 1, start = 0;
    reg [3:0] operation;
    reg [31:0] rs1, rs2;
    wire ready;
    wire [71:0] accumulator;
    wire [31:0] low_word;

    mac unit (
        .clock(clock), .reset(reset), .start(start), .operation(operation), .rs1(rs1), .rs2(rs2),
        .ready(ready), .accumulator(accumulator), .low_word(low_word)
    );

    integer file, fields, line = 0, cycles = 0;
    reg [8*1024:1] path;
    reg [8*16:1] mnemonic;
    reg [31:0] rd, last_rd;
    reg [71:0] expected, last_expected = 0;
    reg last_was_native = 0;

    task tick;
        begin
            #1 clock = 1;
            #1 clock = 0;
            cycles = cycles + 1;
        end
    endtask

    task compare(input integer at, input [8*16:1] name, input [71:0] found, input [71:0] wanted);
        if (found !== wanted)
            $fatal(1, "%0s:%0d: %0s is %0h, not %0h", path, at, name, found, wanted);
    endtask

    // Checks the last instruction in the first cycle in which the unit is ready again.
    task await_results;
        begin
            #1 if (ready !== 1) tick;
            compare(line, "ready", ready, 1);
            compare(line, "the accumulator", accumulator, last_expected);
            if (last_was_native) compare(line, "rd", low_word, last_rd);
        end
    endtask

    task offer;
        begin
            start = 1;
            case (mnemonic)
                "umac":     operation = UMAC;
                "umac2":    operation = UMAC2;
                "gf2mac":   operation = GF2MAC;
                "gf3mac":   operation = GF3MAC;
                "umul":     operation = UMUL;
                "smul":     operation = SMUL;
                "shacr":    operation = SHACR;
                "wr_asr18": operation = WR_ASR18;
                "wr_y":     operation = WR_Y;
                "wr_asr20": operation = WR_ASR20;
                "idle":     start = 0;
                default:    $fatal(1, "%0s:%0d: unknown instruction %0s", path, line + 1, mnemonic);
            endcase
        end
    endtask

    task read_line;
        fields = $fscanf(file, " %s %h %h %h %h", mnemonic, rs1, rs2, rd, expected);
    endtask

    initial begin
        if (!$value$plusargs("trace=%s", path)) $fatal(1, "name a trace with +trace=FILE");
        file = $fopen(path, "r");
        if (!file) $fatal(1, "cannot read %0s", path);

        tick;
        reset = 0;
        cycles = 0;

        read_line;
        while (fields == 5) begin
            offer;
            await_results;
            line = line + 1;
            if (mnemonic == "shacr") compare(line, "rd", accumulator[31:0], rd);
            last_was_native = mnemonic == "umul" || mnemonic == "smul";
            last_rd = rd;
            last_expected = expected;
            tick;
            read_line;
        end
        if (fields > 0 || line == 0) $fatal(1, "%0s:%0d: expected five fields", path, line + 1);

        start = 0;
        await_results;
        $display("%0s: %0d instructions agree, in %0d cycles", path, line, cycles);
        $finish;
    end
endmodule

`default_nettype wire
