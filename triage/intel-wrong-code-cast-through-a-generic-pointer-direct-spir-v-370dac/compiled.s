	.att_syntax
	.file	""
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	movq	(%rsi), %rdx
	movq	184(%rdi), %rcx
	movzwl	(%rdi), %esi
	movq	8(%rdi), %rax
	imulq	%rdx, %rcx
	incq	%rdx
	vmovd	%esi, %xmm0
	addq	24(%rdi), %rcx
	xorl	%esi, %esi
	cmpq	%rdx, 232(%rdi)
	vpmovzxbd	%xmm0, %xmm0
	sete	%sil
	leaq	(%rsi,%rsi,2), %rdx
	movq	184(%rdi,%rdx,8), %rdx
	.p2align	4
.LBB0_1:
	movl	%ecx, %esi
	incq	%rcx
	decq	%rdx
	vmovq	%xmm0, (%rax,%rsi,8)
	vpxor	%xmm0, %xmm0, %xmm0
	jne	.LBB0_1
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.section	".note.GNU-stack","",@progbits
