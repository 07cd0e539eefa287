#   make run                  replays edge cases, random instructions and three packages' kernels
#   make replay PACKAGE=DIR   makes a trace of a package of your own, and replays it
#   make replay TRACE=FILE    replays any trace
#   make size                 synthesises the unit, and two for integers only
#   make clean

PAIRSMITH ?= pairsmith
PYTHON ?= python3
IVERILOG ?= iverilog
VVP ?= vvp
YOSYS ?= yosys

BUILD ?= build
RTL ?= $(wildcard rtl/*.v)
FUNCTIONS ?= pairing
LIMIT ?= 5000
SEED ?= 1
LEFT_OUT ?=
GOALS ?= delay area
CURVES = bn254_nogami eta2_233 eta3_97
TRACE ?= $(BUILD)/$(if $(PACKAGE),package,random).trace

.PHONY: all run replay size clean FORCE
.DELETE_ON_ERROR:
.PRECIOUS: $(BUILD)/%/pairsmith.json

TRACES = $(patsubst %,$(BUILD)/%.trace,edges random $(CURVES))
REPLAY = $(VVP) -n $(BUILD)/replay.vvp
trace_of = $(PYTHON) traces.py package $(1) $(FUNCTIONS:%='%') --limit $(LIMIT) > $@

all: $(BUILD)/replay.vvp

# Whatever depends on a variable is made on every run.
$(BUILD)/replay.vvp: FORCE
	mkdir -p $(@D)
	$(IVERILOG) -g2005 -Wall -Irtl -o $@ replay.v $(RTL)

$(BUILD)/edges.trace: traces.py | all
	$(PYTHON) traces.py edges > $@

$(BUILD)/random.trace: FORCE | all
	$(PYTHON) traces.py random $(SEED) $(LEFT_OUT:%=--without %) > $@

$(BUILD)/package.trace: FORCE | all
	$(call trace_of,$(PACKAGE))

$(BUILD)/%/pairsmith.json:
	$(PAIRSMITH) generate $* --target leon2-ise --allow-insecure -o $(@D)

$(BUILD)/%.trace: $(BUILD)/%/pairsmith.json FORCE
	$(call trace_of,$(<D))

replay: all $(TRACE)
	$(REPLAY) +trace=$(TRACE)

run: all $(TRACES)
	for trace in $(TRACES); do $(REPLAY) +trace=$$trace || exit; done

size:
	$(PYTHON) size.py --yosys $(YOSYS) $(GOALS)

clean:
	rm -rf build
