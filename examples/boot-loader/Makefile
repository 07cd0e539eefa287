#   make run                  signs an image, and boots with it and with a tampered copy
#   make boot IMAGE=FILE      boots with any signed image
#   make clean

CFLAGS ?= -Os -Wall -Wextra
OPTIONS = bls12_381 --features bls --optimize size
IMAGE ?= $(BUILD)/signed.bin

include ../common.mk

.PHONY: boot

# The loader reads flash.bin in QEMU's working folder.
boot_with = cp $(1) $(BUILD)/flash.bin && cd $(BUILD) && $(2) $(BOOT) boot.elf

all: $(BUILD)/boot.elf $(BUILD)/signed.bin

$(BUILD)/signer: signer.c image.h $(call library,$(HOST))
	$(COMPILE_FOR_HOST)

$(BUILD)/seed:
	mkdir -p $(@D)
	umask 077 && head -c 32 /dev/urandom > $@

$(BUILD)/public_key.inc: $(BUILD)/signer $(BUILD)/seed
	$^ > $@

$(BUILD)/boot.elf: boot.c image.h $(BUILD)/public_key.inc $(BOARD_FILES) boot.ld \
		$(call library,$(CPU))
	$(COMPILE_FOR_BOARD) -I$(BUILD)
	$(CROSS_COMPILE)size $@

$(BUILD)/application.bin:
	mkdir -p $(@D)
	seq 50000 > $@

$(BUILD)/signed.bin: $(BUILD)/signer $(BUILD)/seed $(BUILD)/application.bin
	$^ > $@
	cat $(BUILD)/application.bin >> $@

$(BUILD)/tampered.bin: $(BUILD)/signed.bin
	cp $< $@
	printf X | dd of=$@ bs=1 seek=200000 conv=notrunc 2> /dev/null

boot: $(BUILD)/boot.elf $(IMAGE)
	$(call boot_with,$(IMAGE))

run: all $(BUILD)/tampered.bin
	$(call boot_with,$(BUILD)/signed.bin)
	$(call boot_with,$(BUILD)/tampered.bin,!)
