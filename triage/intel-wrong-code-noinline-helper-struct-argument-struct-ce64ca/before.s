	.att_syntax
	.file	"1"
	.section	.ltext,"axl",@progbits
	.prefalign	4, .Lfunc_end0, nop
	.type	helper,@function
helper:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	xorl	%eax, %eax
	testl	$65280, %esi
	cmovel	%edi, %eax
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	helper, .Lfunc_end0-helper

	.prefalign	4, .Lfunc_end1, nop
	.type	_ZGVdM8vv_helper,@function
_ZGVdM8vv_helper:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-64, %rsp
	subq	$192, %rsp
	movq	24(%rbp), %rax
	movq	16(%rbp), %r10
	vmovups	%ymm0, 128(%rsp)
	movl	%edi, (%rsp)
	shrq	$32, %rdi
	movb	%dil, 4(%rsp)
	movl	%esi, 5(%rsp)
	shrq	$32, %rsi
	movb	%sil, 9(%rsp)
	movl	%edx, 10(%rsp)
	shrq	$32, %rdx
	movb	%dl, 14(%rsp)
	movl	%ecx, 15(%rsp)
	shrq	$32, %rcx
	movb	%cl, 19(%rsp)
	movl	%r8d, 20(%rsp)
	shrq	$32, %r8
	movb	%r8b, 24(%rsp)
	movl	%r9d, 25(%rsp)
	shrq	$32, %r9
	movb	%r9b, 29(%rsp)
	movl	%r10d, 30(%rsp)
	shrq	$32, %r10
	movb	%r10b, 34(%rsp)
	movl	%eax, 35(%rsp)
	shrq	$32, %rax
	movb	%al, 39(%rsp)
	vmovdqu	%ymm1, 96(%rsp)
	xorl	%eax, %eax
.LBB1_1:
	movslq	%eax, %rcx
	cmpl	$0, 96(%rsp,%rcx,4)
	je	.LBB1_3
	movslq	%eax, %rcx
	movb	1(%rsp,%rcx,8), %dl
	xorl	%esi, %esi
	testb	%dl, %dl
	movl	128(%rsp,%rcx,4), %ecx
	cmovel	%ecx, %esi
	movslq	%eax, %rcx
	movl	%esi, 64(%rsp,%rcx,4)
.LBB1_3:
	addl	$1, %eax
	cmpl	$8, %eax
	jb	.LBB1_1
	vmovdqu	64(%rsp), %ymm0
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end1:
	.size	_ZGVdM8vv_helper, .Lfunc_end1-_ZGVdM8vv_helper

	.prefalign	4, .Lfunc_end2, nop
	.type	_ZGVdN8vv_helper,@function
_ZGVdN8vv_helper:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-64, %rsp
	subq	$192, %rsp
	movq	24(%rbp), %rax
	movq	16(%rbp), %r10
	vmovups	%ymm0, 128(%rsp)
	movl	%edi, (%rsp)
	shrq	$32, %rdi
	movb	%dil, 4(%rsp)
	movl	%esi, 5(%rsp)
	shrq	$32, %rsi
	movb	%sil, 9(%rsp)
	movl	%edx, 10(%rsp)
	shrq	$32, %rdx
	movb	%dl, 14(%rsp)
	movl	%ecx, 15(%rsp)
	shrq	$32, %rcx
	movb	%cl, 19(%rsp)
	movl	%r8d, 20(%rsp)
	shrq	$32, %r8
	movb	%r8b, 24(%rsp)
	movl	%r9d, 25(%rsp)
	shrq	$32, %r9
	movb	%r9b, 29(%rsp)
	movl	%r10d, 30(%rsp)
	shrq	$32, %r10
	movb	%r10b, 34(%rsp)
	movl	%eax, 35(%rsp)
	shrq	$32, %rax
	movb	%al, 39(%rsp)
	xorl	%eax, %eax
.LBB2_1:
	movslq	%eax, %rcx
	movb	1(%rsp,%rcx,8), %dl
	xorl	%esi, %esi
	testb	%dl, %dl
	movl	128(%rsp,%rcx,4), %ecx
	cmovel	%ecx, %esi
	movslq	%eax, %rcx
	movl	%esi, 96(%rsp,%rcx,4)
	addl	$1, %eax
	cmpl	$8, %eax
	jb	.LBB2_1
	vmovdqu	96(%rsp), %ymm0
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end2:
	.size	_ZGVdN8vv_helper, .Lfunc_end2-_ZGVdN8vv_helper

	.globl	k
	.prefalign	4, .Lfunc_end3, nop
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
	subq	$144, %rsp
	movq	%rsi, %r14
	movq	(%rdi), %r15
	movq	24(%rdi), %rax
	movq	%rdi, %r12
	addq	$16, %r12
	movq	184(%rdi), %r9
	movq	192(%rdi), %r11
	movq	200(%rdi), %r13
	movq	32(%rdi), %rcx
	movq	40(%rdi), %rbx
	movq	(%r14), %rsi
	movq	8(%r14), %r8
	movq	16(%r14), %r10
	imulq	%rsi, %r9
	addq	%rax, %r9
	imulq	%r8, %r11
	addq	%rcx, %r11
	imulq	%r10, %r13
	addq	%rbx, %r13
	movq	%r13, %r8
	movl	8(%rdi), %eax
	movl	%eax, 40(%rsp)
	movb	12(%rdi), %al
	movb	%al, 44(%rsp)
	movq	184(%rdi), %rdi
	movq	%r9, %rbx
	addq	%rdi, %rbx
	movq	%rdi, %rax
	sarq	$3, %rax
	movq	%rax, %rcx
	shlq	$3, %rcx
	movq	%rcx, %r13
	addq	%r9, %r13
	subq	%rcx, %rdi
	cmpq	$0, %rax
	movq	%r9, 64(%rsp)
	movq	%r11, 56(%rsp)
	movq	%r8, 48(%rsp)
	movq	%rdx, 88(%rsp)
	je	.LBB3_7
	movq	%rdi, 104(%rsp)
	movq	%rbx, 112(%rsp)
	movq	%r12, 72(%rsp)
	movq	%r14, 80(%rsp)
	movq	%r9, %r12
	movq	%r15, 120(%rsp)
	jmp	.LBB3_3
.LBB3_3:
	movq	%r15, 128(%rsp)
	movq	128(%rsp), %rax
	movq	%rax, 96(%rsp)
	movl	40(%rsp), %ebx
	movl	44(%rsp), %eax
	shlq	$32, %rax
	orq	%rax, %rbx
	xorl	%r14d, %r14d
.LBB3_4:
	movslq	%r14d, %r15
	addq	%r12, %r15
	movq	88(%rsp), %rax
	movq	%rax, 32(%rsp)
	movq	%r11, (%rsp)
	movq	%r8, 8(%rsp)
	movq	%rax, 16(%rsp)
	movq	$0, 24(%rsp)
	movabsq	$helper, %rax
	movl	%r15d, %edi
	movq	%rbx, %rsi
	xorl	%edx, %edx
	movq	72(%rsp), %rcx
	movq	80(%rsp), %r8
	callq	*%rax
	movq	48(%rsp), %r8
	movq	56(%rsp), %r11
	movq	64(%rsp), %r9
	movq	96(%rsp), %rcx
	movl	%eax, (%rcx,%r15,4)
	addl	$1, %r14d
	cmpl	$8, %r14d
	jb	.LBB3_4
	addq	$8, %r12
	cmpq	%r13, %r12
	movq	120(%rsp), %r15
	jne	.LBB3_3
	movq	80(%rsp), %r14
	movq	72(%rsp), %r12
	movq	112(%rsp), %rbx
	movq	104(%rsp), %rdi
	jmp	.LBB3_7
.LBB3_7:
	cmpq	$0, %rdi
	je	.LBB3_11
	jmp	.LBB3_9
.LBB3_9:
	movl	40(%rsp), %esi
	movl	44(%rsp), %eax
	shlq	$32, %rax
	orq	%rax, %rsi
	movq	88(%rsp), %rax
	movq	%rax, 32(%rsp)
	movq	%r11, (%rsp)
	movq	%r8, 8(%rsp)
	movq	%rax, 16(%rsp)
	movq	$0, 24(%rsp)
	movabsq	$helper, %rax
	movl	%r13d, %edi
	xorl	%edx, %edx
	movq	%r12, %rcx
	movq	%r14, %r8
	callq	*%rax
	movq	48(%rsp), %r8
	movq	56(%rsp), %r11
	movq	64(%rsp), %r9
	movl	%eax, (%r15,%r13,4)
	addq	$1, %r13
	cmpq	%rbx, %r13
	jne	.LBB3_9
	jmp	.LBB3_11
.LBB3_11:
	jmp	.LBB3_12
.LBB3_12:
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end3:
	.size	k, .Lfunc_end3-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
