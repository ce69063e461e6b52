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

	.section	.lrodata.cst32,"aMl",@progbits,32
	.p2align	5, 0x0
.LCPI3_0:
	.long	0
	.long	1
	.long	2
	.long	3
	.long	4
	.long	5
	.long	6
	.long	7
.LCPI3_1:
	.long	0
	.long	2
	.long	4
	.long	6
	.long	4
	.long	6
	.long	6
	.long	7
	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI3_2:
	.long	8
	.section	.ltext,"axl",@progbits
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
	andq	$-32, %rsp
	subq	$288, %rsp
	movq	%rdx, %rbx
	movq	%rsi, %r14
	movq	(%rdi), %r15
	movq	24(%rdi), %rax
	movq	%rdi, %r12
	addq	$16, %r12
	movq	184(%rdi), %r9
	movq	192(%rdi), %r11
	movq	200(%rdi), %r13
	movq	32(%rdi), %rcx
	movq	40(%rdi), %rdx
	movq	(%r14), %rsi
	movq	8(%r14), %r8
	movq	16(%r14), %r10
	imulq	%rsi, %r9
	addq	%rax, %r9
	imulq	%r8, %r11
	addq	%rcx, %r11
	imulq	%r10, %r13
	addq	%rdx, %r13
	movq	%r13, %rdx
	movl	8(%rdi), %eax
	movl	%eax, 96(%rsp)
	movb	12(%rdi), %al
	movb	%al, 100(%rsp)
	movq	184(%rdi), %rdi
	movq	%r9, %rsi
	addq	%rdi, %rsi
	movq	%rdi, %rax
	sarq	$3, %rax
	movq	%rax, %rcx
	shlq	$3, %rcx
	movq	%rcx, %r13
	addq	%r9, %r13
	subq	%rcx, %rdi
	movq	%rdi, 160(%rsp)
	cmpq	$0, %rax
	movq	%r9, 120(%rsp)
	movq	%r11, 112(%rsp)
	movq	%rdx, 104(%rsp)
	movq	%rsi, 168(%rsp)
	je	.LBB3_15
	movq	%r12, 128(%rsp)
	movq	%r14, 136(%rsp)
	movq	%rbx, 144(%rsp)
	movq	%r9, %rsi
	movq	%r15, 176(%rsp)
	jmp	.LBB3_3
.LBB3_3:
	movq	%r15, 184(%rsp)
	jmp	.LBB3_5
.LBB3_5:
	movq	184(%rsp), %r12
	movl	96(%rsp), %ebx
	movl	100(%rsp), %eax
	shlq	$32, %rax
	orq	%rax, %rbx
	movq	%rsi, 152(%rsp)
	vmovq	%rsi, %xmm0
	vpbroadcastq	%xmm0, %ymm2
	movabsq	$.LCPI3_0, %rax
	vmovups	(%rax), %ymm0
	xorl	%r15d, %r15d
	vmovups	%ymm2, 224(%rsp)
	jmp	.LBB3_8
.LBB3_8:
	vmovups	%ymm0, 192(%rsp)
	vmovups	192(%rsp), %ymm0
	vextracti128	$1, %ymm0, %xmm0
	vpmovsxdq	192(%rsp), %ymm1
	vpaddq	%ymm2, %ymm1, %ymm1
	vmovq	%xmm1, %r14
	movabsq	$.LCPI3_1, %rax
	vmovups	(%rax), %ymm2
	vpermd	224(%rsp), %ymm2, %ymm3
	vpaddd	%xmm3, %xmm0, %xmm0
	vpermd	%ymm1, %ymm2, %ymm1
	vinserti128	$1, %xmm0, %ymm1, %ymm0
	movq	144(%rsp), %rax
	movq	%rax, 80(%rsp)
	movq	%r11, 48(%rsp)
	movq	%r9, 40(%rsp)
	movq	136(%rsp), %rax
	movq	%rax, 32(%rsp)
	movq	128(%rsp), %rax
	movq	%rax, 24(%rsp)
	movq	%rdx, 56(%rsp)
	movq	%rax, 64(%rsp)
	movq	%rbx, (%rsp)
	movq	%rbx, 8(%rsp)
	movq	$0, 72(%rsp)
	movq	$0, 16(%rsp)
	movabsq	$_ZGVdN8vv_helper, %rax
	movq	%rbx, %rdi
	movq	%rbx, %rsi
	movq	%rbx, %rdx
	movq	%rbx, %rcx
	movq	%rbx, %r8
	movq	%rbx, %r9
	callq	*%rax
	vmovups	224(%rsp), %ymm2
	movq	104(%rsp), %rdx
	movq	112(%rsp), %r11
	movq	120(%rsp), %r9
	vmovups	%ymm0, (%r12,%r14,4)
	movabsq	$.LCPI3_2, %rax
	vpbroadcastd	(%rax), %ymm0
	vmovups	192(%rsp), %ymm1
	vpaddd	%ymm0, %ymm1, %ymm1
	vmovups	%ymm1, 192(%rsp)
	vmovups	192(%rsp), %ymm0
	addl	$8, %r15d
	xorl	%eax, %eax
	testb	$1, %al
	jne	.LBB3_8
	jmp	.LBB3_10
.LBB3_10:
	movq	176(%rsp), %r15
	jmp	.LBB3_11
.LBB3_11:
	movq	152(%rsp), %rsi
	jmp	.LBB3_13
.LBB3_13:
	addq	$8, %rsi
	cmpq	%r13, %rsi
	jne	.LBB3_3
	movq	144(%rsp), %rbx
	movq	136(%rsp), %r14
	movq	128(%rsp), %r12
	jmp	.LBB3_15
.LBB3_15:
	cmpq	$0, 160(%rsp)
	je	.LBB3_19
	jmp	.LBB3_17
.LBB3_17:
	movl	96(%rsp), %esi
	movl	100(%rsp), %eax
	shlq	$32, %rax
	orq	%rax, %rsi
	movq	%rbx, 32(%rsp)
	movq	%r11, (%rsp)
	movq	%rdx, 8(%rsp)
	movq	%rax, 16(%rsp)
	movq	$0, 24(%rsp)
	movabsq	$helper, %rax
	movl	%r13d, %edi
	xorl	%edx, %edx
	movq	%r12, %rcx
	movq	%r14, %r8
	vzeroupper
	callq	*%rax
	movq	104(%rsp), %rdx
	movq	112(%rsp), %r11
	movq	120(%rsp), %r9
	movl	%eax, (%r15,%r13,4)
	addq	$1, %r13
	cmpq	168(%rsp), %r13
	jne	.LBB3_17
	jmp	.LBB3_19
.LBB3_19:
	jmp	.LBB3_20
.LBB3_20:
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end3:
	.size	k, .Lfunc_end3-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
