# `make demo` compiles examples/pipeline.cl, and shows how its OpenCL 2.0 builtins came out.

.PHONY: demo

demo: all
	$(BUILD)/clef -cl-std=CL2.0 examples/pipeline.cl -o $(BUILD)/pipeline.ll
	@echo; echo "$(BUILD)/pipeline.ll has $$(wc -l < $(BUILD)/pipeline.ll) lines of SPIR IR. Its kernels, and the runtime functions that they call:"
	@sed -n -E 's/^(define .*spir_kernel|declare) [^@]*@([^_(][^(]*|__[^(]*)\(.*/    \2/p' $(BUILD)/pipeline.ll
