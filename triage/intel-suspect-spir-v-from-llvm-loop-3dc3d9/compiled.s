	.att_syntax
	.file	""
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	movq	8(%rdi), %rdx
	movq	(%rdi), %rax
	andl	$15, %edx
	cmpq	$11, %rdx
	jne	.LBB0_2
	xorl	%ecx, %ecx
	movq	%rcx, (%rax)
	retq
.LBB0_2:
	leal	5(%rdx), %ecx
	movabsq	$8589934590, %rdi
	movzbl	%cl, %esi
	leaq	6(%rdx,%rdi), %r8
	leaq	5(%rdx,%rdi), %rdx
	leal	-1(%rsi), %ecx
	imull	%ecx, %ecx
	imulq	%r8, %rdx
	addl	%esi, %ecx
	shrq	%rdx
	subl	%edx, %ecx
	movq	%rcx, (%rax)
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.section	".note.GNU-stack","",@progbits
