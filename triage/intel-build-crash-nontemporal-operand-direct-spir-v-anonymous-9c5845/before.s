	.att_syntax
	.file	""
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	movq	(%rdi), %rax
	movq	%rdi, %rdx
	addq	$8, %rdx
	movq	176(%rdi), %rcx
	movq	16(%rdi), %r8
	movq	(%rsi), %rsi
	imulq	%rsi, %rcx
	addq	%r8, %rcx
	movq	224(%rdi), %rdi
	addq	$1, %rsi
	cmpq	%rsi, %rdi
	sete	%sil
	andb	$1, %sil
	movzbl	%sil, %esi
	addq	$168, %rdx
	imulq	$24, %rsi, %rsi
	addq	%rsi, %rdx
	movq	(%rdx), %rdx
.LBB0_1:
	movabsq	$4294967295, %rsi
	movq	%rcx, %rdi
	andq	%rsi, %rdi
	movzbl	(%rax,%rdi), %esi
	movq	%rcx, %r8
	addq	%rsi, %r8
	movb	%r8b, (%rax,%rdi)
	addq	$1, %rcx
	addq	$-1, %rdx
	cmpq	$0, %rdx
	jne	.LBB0_1
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.section	".note.GNU-stack","",@progbits
