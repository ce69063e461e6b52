	.att_syntax
	.file	""
	.section	.ltext,"axl",@progbits
	.prefalign	4, .Lfunc_end0, nop
	.type	_Z8popcounti,@function
_Z8popcounti:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	popcntl	%edi, %eax
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	_Z8popcounti, .Lfunc_end0-_Z8popcounti

	.globl	k
	.prefalign	4, .Lfunc_end1, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	subq	$24, %rsp
	movq	(%rdi), %rbp
	movq	16(%rdi), %rcx
	movq	%rdi, %rax
	addq	$8, %rax
	movq	176(%rdi), %r14
	movq	184(%rdi), %rdx
	movq	192(%rdi), %r8
	movq	24(%rdi), %r9
	movq	32(%rdi), %r10
	movq	(%rsi), %r11
	movq	8(%rsi), %rbx
	movq	16(%rsi), %r15
	imulq	%r11, %r14
	addq	%rcx, %r14
	imulq	%rbx, %rdx
	addq	%r9, %rdx
	imulq	%r15, %r8
	addq	%r10, %r8
	movq	224(%rdi), %rcx
	movq	(%rsi), %rdx
	addq	$1, %rdx
	cmpq	%rdx, %rcx
	sete	%cl
	andb	$1, %cl
	movzbl	%cl, %ecx
	addq	$168, %rax
	movslq	%ecx, %rcx
	imulq	$24, %rcx, %rcx
	addq	%rcx, %rax
	movq	(%rax), %r13
	movq	%r14, %rbx
	addq	%r13, %rbx
	movq	%r13, %rax
	sarq	$3, %rax
	movq	%rax, %rcx
	shlq	$3, %rcx
	movq	%rcx, %r12
	addq	%r14, %r12
	subq	%rcx, %r13
	cmpq	$0, %rax
	je	.LBB1_7
	movq	%rbx, (%rsp)
	movq	%rbp, 8(%rsp)
	jmp	.LBB1_3
.LBB1_3:
	movq	%rbp, 16(%rsp)
	movq	16(%rsp), %rbp
	xorl	%ebx, %ebx
.LBB1_4:
	movslq	%ebx, %r15
	addq	%r14, %r15
	movabsq	$_Z8popcounti, %rax
	movl	$1, %edi
	callq	*%rax
	movzbl	%al, %eax
	movabsq	$4294967295, %rcx
	andq	%rcx, %r15
	movl	%eax, (%rbp,%r15,4)
	addl	$1, %ebx
	cmpl	$8, %ebx
	jb	.LBB1_4
	addq	$8, %r14
	cmpq	%r12, %r14
	movq	8(%rsp), %rbp
	jne	.LBB1_3
	movq	(%rsp), %rbx
	jmp	.LBB1_7
.LBB1_7:
	cmpq	$0, %r13
	je	.LBB1_11
	jmp	.LBB1_9
.LBB1_9:
	movabsq	$_Z8popcounti, %rax
	movl	$1, %edi
	callq	*%rax
	movzbl	%al, %eax
	movabsq	$4294967295, %rcx
	movq	%r12, %rdx
	andq	%rcx, %rdx
	movl	%eax, (%rbp,%rdx,4)
	addq	$1, %r12
	cmpq	%rbx, %r12
	jne	.LBB1_9
	jmp	.LBB1_11
.LBB1_11:
	jmp	.LBB1_12
.LBB1_12:
	addq	$24, %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end1:
	.size	k, .Lfunc_end1-k

	.section	".note.GNU-stack","",@progbits
