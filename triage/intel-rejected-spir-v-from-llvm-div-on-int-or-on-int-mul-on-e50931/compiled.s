	.att_syntax
	.file	""
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbx
	subq	$16, %rsp
	movq	(%rdi), %rbx
	movq	8(%rdi), %rax
	movq	16(%rdi), %rcx
	movl	(%rcx), %esi
	orl	$1, %esi
	movl	(%rax), %edx
	movabsq	$_Z20__spirv_SMulExtendedii, %rax
	leaq	8(%rsp), %rdi
	callq	*%rax
	xorl	%eax, %eax
	cmpl	$0, 12(%rsp)
	sete	%al
	movl	%eax, (%rbx)
	addq	$16, %rsp
	popq	%rbx
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.section	".note.GNU-stack","",@progbits
