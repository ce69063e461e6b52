	.att_syntax
	.file	"1"
	.section	.ltext,"axl",@progbits
	.prefalign	4, .Lfunc_end0, nop
	.type	_Z7mad_satjjj,@function
_Z7mad_satjjj:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	movl	%edi, %eax
	movl	%esi, %ecx
	imulq	%rax, %rcx
	movl	%edx, %eax
	addq	%rax, %rcx
	movabsq	$generic_max_uint, %rax
	movl	(%rax), %eax
	movl	%eax, %eax
	movq	%rcx, %rdx
	subq	%rax, %rdx
	cmovbq	%rcx, %rax
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	_Z7mad_satjjj, .Lfunc_end0-_Z7mad_satjjj

	.globl	k
	.prefalign	4, .Lfunc_end1, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	andq	$-16, %rsp
	subq	$48, %rsp
	movq	(%rdi), %r14
	movq	16(%rdi), %rax
	movq	176(%rdi), %r13
	movq	184(%rdi), %rcx
	movq	192(%rdi), %rdx
	movq	24(%rdi), %r8
	movq	32(%rdi), %r9
	movq	(%rsi), %r10
	movq	8(%rsi), %r11
	movq	16(%rsi), %rsi
	imulq	%r10, %r13
	addq	%rax, %r13
	imulq	%r11, %rcx
	addq	%r8, %rcx
	imulq	%rsi, %rdx
	addq	%r9, %rdx
	movq	176(%rdi), %r15
	movq	%r13, %r12
	addq	%r15, %r12
	movq	%r15, %rax
	sarq	$3, %rax
	movq	%rax, %rcx
	shlq	$3, %rcx
	movq	%rcx, %rbx
	addq	%r13, %rbx
	subq	%rcx, %r15
	cmpq	$0, %rax
	je	.LBB1_7
	movq	%r12, 16(%rsp)
	movq	%r14, 24(%rsp)
	jmp	.LBB1_3
.LBB1_3:
	movq	%r14, 32(%rsp)
	movq	32(%rsp), %rax
	movq	%rax, 8(%rsp)
	xorl	%r12d, %r12d
.LBB1_4:
	movslq	%r12d, %r14
	addq	%r13, %r14
	movabsq	$_Z7mad_satjjj, %rax
	movl	%r14d, %edi
	movl	$2147483647, %esi
	movl	$-866690988, %edx
	callq	*%rax
	movq	8(%rsp), %rcx
	movl	%eax, (%rcx,%r14,4)
	addl	$1, %r12d
	cmpl	$8, %r12d
	jb	.LBB1_4
	addq	$8, %r13
	cmpq	%rbx, %r13
	movq	24(%rsp), %r14
	jne	.LBB1_3
	movq	16(%rsp), %r12
	jmp	.LBB1_7
.LBB1_7:
	cmpq	$0, %r15
	je	.LBB1_11
	jmp	.LBB1_9
.LBB1_9:
	movabsq	$_Z7mad_satjjj, %rax
	movl	%ebx, %edi
	movl	$2147483647, %esi
	movl	$-866690988, %edx
	callq	*%rax
	movl	%eax, (%r14,%rbx,4)
	addq	$1, %rbx
	cmpq	%r12, %rbx
	jne	.LBB1_9
	jmp	.LBB1_11
.LBB1_11:
	jmp	.LBB1_12
.LBB1_12:
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end1:
	.size	k, .Lfunc_end1-k

	.type	generic_max_uint,@object
	.section	.lrodata,"al",@progbits
	.globl	generic_max_uint
	.p2align	2, 0x0
generic_max_uint:
	.long	4294967295
	.size	generic_max_uint, 4

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
