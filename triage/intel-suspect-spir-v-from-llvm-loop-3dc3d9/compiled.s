	.att_syntax
	.file	""
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	movq	(%rdi), %rax
	movq	8(%rdi), %rdx
	andl	$15, %edx
	cmpq	$11, %rdx
	jne	.LBB0_2
	xorl	%ecx, %ecx
	movq	%rcx, (%rax)
	retq
.LBB0_2:
	leal	5(%rdx), %ecx
	movzbl	%cl, %esi
	leal	-1(%rsi), %ecx
	imull	%ecx, %ecx
	addl	%esi, %ecx
	movabsq	$8589934590, %rsi
	leaq	6(%rdx,%rsi), %rdi
	leaq	5(%rdx,%rsi), %rdx
	imulq	%rdi, %rdx
	shrq	%rdx
	subl	%edx, %ecx
	movq	%rcx, (%rax)
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.section	".note.GNU-stack","",@progbits
