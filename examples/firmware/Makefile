#   make [BOARD=microbit] [CURVE=bls12_381]    generates a package and builds firmware.elf
#   make run                                   boots it on QEMU
#   make clean

BOARD ?= mps2-an505
CURVE ?= bn254_nogami
BUILD ?= build/$(BOARD)-$(basename $(notdir $(CURVE)))
OPTIONS = $(CURVE) --optimize $(PROFILE) --features pairing --ram-section .ramfunc
SOURCES = main.c

ifeq ($(BOARD),mps2-an505)
CPU = cortex-m33
PROFILE = speed
else ifeq ($(BOARD),microbit)
CPU = cortex-m0plus
PROFILE = size
CFLAGS ?= -Os -Wall -Wextra
SOURCES += little_ram.c
BOARD_FLAGS = -Wl,--wrap=run_pairing_cases,--wrap=run_product_cases
else
$(error BOARD is mps2-an505 or microbit, not $(BOARD))
endif

include ../common.mk

TESTS = $(BUILD)/$(CPU)/tests
# The shell lists the known answers, since they are not there yet when make starts.
EXTRA = $(BOARD_FLAGS) -I$(TESTS) $$(ls $(TESTS)/*.c | grep -v /host.c)

all: $(BUILD)/firmware.elf

$(BUILD)/firmware.elf: $(SOURCES) $(BOARD_FILES) $(BOARD_FOLDER)/$(BOARD).ld $(call library,$(CPU))
	$(COMPILE_FOR_BOARD)
	$(CROSS_COMPILE)size $@

run: all
	$(BOOT) $(BUILD)/firmware.elf
