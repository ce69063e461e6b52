	.att_syntax
	.file	"1"
	.section	.rodata,"a",@progbits
	.p2align	1, 0x0
.LCPI0_0:
	.short	0xc576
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
	movabsq	$.LCPI0_0, %rcx
	vpinsrw	$0, (%rcx), %xmm0, %xmm0
	vpextrw	$0, %xmm0, (%rax)
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
