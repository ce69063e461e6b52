	.att_syntax
	.file	""
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	movq	176(%rdi), %rcx
	movq	(%rsi), %rdx
	movq	(%rdi), %rax
	imulq	%rcx, %rdx
	addq	16(%rdi), %rdx
	.p2align	4
.LBB0_1:
	movl	%edx, %esi
	incq	%rdx
	decq	%rcx
	movl	$0, (%rax,%rsi,4)
	jne	.LBB0_1
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.section	".note.GNU-stack","",@progbits
