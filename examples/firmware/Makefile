#   make [BOARD=microbit] [CURVE=bls12_381]    generates a package and builds firmware.elf
#   make run                                   boots it on QEMU
#   make clean

BOARD ?= mps2-an505
CURVE ?= bn254_nogami
SOURCES = startup.c semihosting.c main.c

ifeq ($(BOARD),mps2-an505)
CPU = cortex-m33
PROFILE = speed
CFLAGS ?= -O2 -Wall -Wextra
else ifeq ($(BOARD),microbit)
CPU = cortex-m0plus
PROFILE = size
CFLAGS ?= -Os -Wall -Wextra
SOURCES += little_ram.c
BOARD_FLAGS = -Wl,--wrap=run_pairing_cases,--wrap=run_product_cases
else
$(error BOARD is mps2-an505 or microbit, not $(BOARD))
endif

CROSS_COMPILE ?= arm-none-eabi-
PAIRSMITH ?= pairsmith
QEMU ?= qemu-system-arm
BUILD ?= build/$(BOARD)-$(basename $(notdir $(CURVE)))
PACKAGE ?= $(BUILD)/package

PACKAGE_SOURCES = $(wildcard $(PACKAGE)/src/*.[cS]) \
	$(filter-out %/host.c,$(wildcard $(PACKAGE)/tests/*.c))

.PHONY: all run clean
.DELETE_ON_ERROR:

# A second make, so that the wildcards see the files that the first one generated.
all: $(PACKAGE)/pairsmith.json
	@$(MAKE) --no-print-directory $(BUILD)/firmware.elf

$(PACKAGE)/pairsmith.json:
	$(PAIRSMITH) generate $(CURVE) -o $(PACKAGE) --target $(CPU) --optimize $(PROFILE) \
		--prefix curve --features pairing --ram-section .ramfunc

$(BUILD)/firmware.elf: $(SOURCES) semihosting.h $(PACKAGE_SOURCES) $(BOARD).ld sections.ld
	@mkdir -p $(@D)
	$(CROSS_COMPILE)gcc -mcpu=$(CPU) -mthumb $(CFLAGS) $(BOARD_FLAGS) \
		-ffunction-sections -fdata-sections -I$(PACKAGE)/include -I$(PACKAGE)/tests \
		$(SOURCES) $(PACKAGE_SOURCES) \
		-nostartfiles --specs=nano.specs -Wl,--gc-sections -T $(BOARD).ld -o $@
	$(CROSS_COMPILE)size $@

run: all
	$(QEMU) -M $(BOARD) -display none -monitor none -serial none -nic none \
		-semihosting-config enable=on,target=native -kernel $(BUILD)/firmware.elf

clean:
	rm -rf build
