# The SPIR-V writer takes its numbers from Khronos's headers. The source archive carries what is made from them.

SPIRV_HEADERS ?= /usr/include/spirv/unified1
BUILD_PACKAGES += spirv-headers
TEST_PACKAGES += llvm-spirv-14
FROM_KHRONOS := ir/spirv/khronos.h ir/spirv/khronos.def
GENERATED_HEADERS += $(addprefix $(GEN)/,$(FROM_KHRONOS) ir/spirv/khronos.index.h)

ifeq ($(call is_shipped,khronos),)
$(GEN)/ir/spirv/khronos.h:
	@test -f $(SPIRV_HEADERS)/spirv.h || { echo "$(SPIRV_HEADERS)/spirv.h is missing: run 'make setup', or set SPIRV_HEADERS" >&2; exit 1; }
	@install -D -m 644 $(SPIRV_HEADERS)/spirv.h $@

$(GEN)/ir/spirv/khronos.def: tools/spirv_tables.awk $(GEN)/ir/spirv/khronos.h
	$(call step,AWK) awk -f $^ $(SPIRV_HEADERS)/extinst.opencl.std.100.grammar.json > $@
else
$(eval $(call copy_shipped,$(FROM_KHRONOS),tools/spirv_tables.awk))
endif

$(GEN)/ir/spirv/khronos.index.h: $(GEN)/ir/spirv/khronos.def $(BUILD)/tools/index_words
	$(call step,INDEX) $(BUILD)/tools/index_words < $< > $@
