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
	movabsq	$_Z20__spirv_SMulExtendedii, %rax
	leaq	8(%rsp), %rdi
	xorl	%esi, %esi
	xorl	%edx, %edx
	callq	*%rax
	movslq	8(%rsp), %rax
	movl	$0, (%rbx,%rax,4)
	addq	$16, %rsp
	popq	%rbx
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.section	".note.GNU-stack","",@progbits
