#   make run    builds an extension module around a package, and signs MESSAGE
#   make clean

PYTHON ?= python3
MESSAGE ?= hello
OPTIONS = bls12_381 --features bls

include ../common.mk

# The library goes into a shared object.
override CFLAGS += -fPIC
export CFLAGS

all: $(BUILD)/_curve.c

$(BUILD)/_curve.c: build_module.py $(call library,$(HOST))
	$(PYTHON) build_module.py $(BUILD)/$(HOST) $(BUILD)

run: all
	PYTHONPATH=$(BUILD) $(PYTHON) main.py "$(MESSAGE)"
