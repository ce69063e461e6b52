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
	andq	$-16, %rsp
	movabsq	$.str.11, %rdi
	movabsq	$__opencl_unreachable, %rax
	callq	*%rax
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.type	.str.11,@object
	.section	.lrodata.str1.1,"aMSl",@progbits,1
.str.11:
	.asciz	"Scalar sub_group_broadcast_first execution breaks subgroup semantics!"
	.size	.str.11, 70

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
