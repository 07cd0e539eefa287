#   make run                  verifies a proof by snarkjs, and then the same for another statement
#   make KEY=my_key.json      builds build/verify for a key of your own
#   make clean

PYTHON ?= python3
KEY ?= $(PROVER)/key.json
PROVER = $(BUILD)/snarkjs
OPTIONS = alt_bn128 --features groups --constants $(BUILD)/key.toml
CONVERT = $(PYTHON) from_snarkjs.py

include ../common.mk

all: $(BUILD)/verify

$(PROVER)/key.json: package.json prove.mjs
	mkdir -p $(@D)
	cp $^ $(@D)
	cd $(@D) && npm install --ignore-scripts --no-package-lock --no-audit --no-fund
	cd $(@D) && node prove.mjs

# Converted on every run, since KEY may name an older file, but replaced only if it differs.
.PHONY: FORCE
$(BUILD)/key.toml: $(KEY) FORCE
	mkdir -p $(@D)
	$(CONVERT) key $< > $@.new
	cmp -s $@.new $@ || cp $@.new $@

$(BUILD)/$(HOST)/pairsmith.json: $(BUILD)/key.toml

$(BUILD)/verify: verify.c $(call library,$(HOST))
	$(COMPILE_FOR_HOST)

run: $(BUILD)/verify $(PROVER)/key.json
	$(CONVERT) proof $(PROVER)/proof.json $(PROVER)/public.json > $(BUILD)/proof.bin
	$< < $(BUILD)/proof.bin
	sed s/3233/3234/ $(PROVER)/public.json > $(BUILD)/tampered.json
	$(CONVERT) proof $(PROVER)/proof.json $(BUILD)/tampered.json > $(BUILD)/tampered.bin
	! $< < $(BUILD)/tampered.bin
