#   make run    builds the crate around a package, and signs MESSAGE
#   make clean

CARGO ?= cargo
MESSAGE ?= hello
OPTIONS = bls12_381 --features bls

include ../common.mk

# Cargo works on a copy, so that its lock file stays under $(BUILD).
all: $(BUILD)/$(HOST)/pairsmith.json
	mkdir -p $(BUILD)/crate
	cp -pR Cargo.toml build.rs src $(BUILD)/crate
	cd $(BUILD)/crate && PACKAGE=../$(HOST) $(CARGO) build --quiet --release --target-dir target

run: all
	$(BUILD)/crate/target/release/signer "$(MESSAGE)"
