# `make demo` compiles examples/pipeline.cl, shows how its OpenCL 2.0 builtins came out, and runs it.
# Then it has clef find the fault in examples/reverse.cl.

.PHONY: demo

demo: all
	$(BUILD)/clef -cl-std=CL2.0 examples/pipeline.cl -o $(BUILD)/pipeline.ll
	@echo; echo "$(BUILD)/pipeline.ll has $$(wc -l < $(BUILD)/pipeline.ll) lines of SPIR IR. Its kernels, and the runtime functions that they call:"
	@sed -n -E 's/^(define .*spir_kernel|declare) [^@]*@([^_(][^(]*|__[^(]*)\(.*/    \2/p' $(BUILD)/pipeline.ll
	@echo; echo "Eight work-items send their squares through the pipe, and a kernel that is enqueued adds them up:"
	$(BUILD)/clef run examples/pipeline.cl --kernel produce --global 8 --kernel consume --global 1 squares=pipe:8 values=zeros:8 total=0
	@echo; echo "This kernel lacks a barrier, and clef finds the race:"
	$(BUILD)/clef run examples/reverse.cl --local 4 numbers=1,2,3,4 tile=local:4; test $$? = 1
	@echo; echo "That error was meant. With the barrier, the kernel is right:"
	$(BUILD)/clef run examples/reverse.cl -DMENDED --local 4 numbers=1,2,3,4 tile=local:4
