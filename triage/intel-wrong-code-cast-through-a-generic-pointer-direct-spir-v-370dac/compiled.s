	.att_syntax
	.file	""
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	movq	8(%rdi), %rax
	movq	(%rsi), %rdx
	movq	184(%rdi), %rcx
	imulq	%rdx, %rcx
	addq	24(%rdi), %rcx
	movzwl	(%rdi), %esi
	vmovd	%esi, %xmm0
	incq	%rdx
	xorl	%esi, %esi
	cmpq	%rdx, 232(%rdi)
	sete	%sil
	leaq	(%rsi,%rsi,2), %rdx
	movq	184(%rdi,%rdx,8), %rdx
	vpmovzxbd	%xmm0, %xmm0
	.p2align	4
.LBB0_1:
	movl	%ecx, %esi
	vmovq	%xmm0, (%rax,%rsi,8)
	incq	%rcx
	vpxor	%xmm0, %xmm0, %xmm0
	decq	%rdx
	jne	.LBB0_1
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.section	".note.GNU-stack","",@progbits
