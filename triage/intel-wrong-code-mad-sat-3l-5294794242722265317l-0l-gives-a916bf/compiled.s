	.att_syntax
	.file	"1"
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	movq	(%rdi), %rax
	movabsq	$-2562361345542755665, %rcx
	movq	%rcx, (%rax)
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.type	generic_max_long,@object
	.section	.lrodata,"al",@progbits
	.globl	generic_max_long
	.p2align	3, 0x0
generic_max_long:
	.quad	9223372036854775807
	.size	generic_max_long, 8

	.type	generic_min_long,@object
	.globl	generic_min_long
	.p2align	3, 0x0
generic_min_long:
	.quad	-9223372036854775808
	.size	generic_min_long, 8

	.type	generic_max_ulong,@object
	.globl	generic_max_ulong
	.p2align	3, 0x0
generic_max_ulong:
	.quad	-1
	.size	generic_max_ulong, 8

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
