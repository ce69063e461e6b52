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
	vpextrd	$1, %xmm0, %eax
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	helper, .Lfunc_end0-helper

	.section	.lrodata.cst32,"aMl",@progbits,32
	.p2align	5, 0x0
.LCPI1_0:
	.long	0
	.long	1
	.long	2
	.long	3
	.long	4
	.long	5
	.long	6
	.long	7
.LCPI1_1:
	.quad	0
	.quad	4
	.quad	8
	.quad	0
.LCPI1_2:
	.quad	4
	.quad	8
	.quad	0
	.quad	4
.LCPI1_3:
	.quad	8
	.quad	0
	.quad	4
	.quad	8
.LCPI1_7:
	.long	1
	.long	4
	.long	7
	.long	2
	.long	5
	.long	0
	.long	3
	.long	6
	.section	.lrodata.cst16,"aMl",@progbits,16
	.p2align	4, 0x0
.LCPI1_4:
	.byte	10
	.byte	11
	.byte	10
	.byte	11
	.byte	12
	.byte	13
	.byte	12
	.byte	13
	.byte	12
	.byte	13
	.byte	14
	.byte	15
	.byte	14
	.byte	15
	.byte	14
	.byte	15
.LCPI1_5:
	.byte	4
	.byte	5
	.byte	6
	.byte	7
	.byte	6
	.byte	7
	.byte	6
	.byte	7
	.byte	8
	.byte	9
	.byte	8
	.byte	9
	.byte	8
	.byte	9
	.byte	10
	.byte	11
.LCPI1_6:
	.byte	0
	.byte	1
	.byte	0
	.byte	1
	.byte	0
	.byte	1
	.byte	2
	.byte	3
	.byte	2
	.byte	3
	.byte	2
	.byte	3
	.byte	4
	.byte	5
	.byte	4
	.byte	5
	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI1_8:
	.long	8
	.section	.ltext,"axl",@progbits
	.prefalign	4, .Lfunc_end1, nop
	.type	_ZGVdM8v_helper,@function
_ZGVdM8v_helper:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	andq	$-128, %rsp
	subq	$384, %rsp
	movl	72(%rbp), %r13d
	movl	64(%rbp), %r12d
	movl	56(%rbp), %r15d
	movl	48(%rbp), %r14d
	movl	40(%rbp), %ebx
	movl	32(%rbp), %r11d
	movl	24(%rbp), %r10d
	movl	16(%rbp), %eax
	vmovd	%edi, %xmm1
	vpinsrd	$1, %esi, %xmm1, %xmm1
	vpinsrd	$2, %edx, %xmm1, %xmm1
	vpinsrd	$3, %ecx, %xmm1, %xmm1
	vmovdqu	%xmm1, 128(%rsp)
	vmovd	%r8d, %xmm1
	vpinsrd	$1, %r9d, %xmm1, %xmm1
	vpinsrd	$2, %eax, %xmm1, %xmm1
	vpinsrd	$3, %r10d, %xmm1, %xmm1
	vmovdqu	%xmm1, 144(%rsp)
	vmovd	%r11d, %xmm1
	vpinsrd	$1, %ebx, %xmm1, %xmm1
	vpinsrd	$2, %r14d, %xmm1, %xmm1
	vpinsrd	$3, %r15d, %xmm1, %xmm1
	vmovdqu	%xmm1, 160(%rsp)
	vmovd	%r12d, %xmm1
	vpinsrd	$1, %r13d, %xmm1, %xmm1
	vpinsrd	$2, 80(%rbp), %xmm1, %xmm1
	vpinsrd	$3, 88(%rbp), %xmm1, %xmm1
	vmovdqu	%xmm1, 176(%rsp)
	vmovd	96(%rbp), %xmm1
	vpinsrd	$1, 104(%rbp), %xmm1, %xmm1
	vpinsrd	$2, 112(%rbp), %xmm1, %xmm1
	vpinsrd	$3, 120(%rbp), %xmm1, %xmm1
	vmovdqu	%xmm1, 192(%rsp)
	vmovd	128(%rbp), %xmm1
	vpinsrd	$1, 136(%rbp), %xmm1, %xmm1
	vpinsrd	$2, 144(%rbp), %xmm1, %xmm1
	vpinsrd	$3, 152(%rbp), %xmm1, %xmm1
	vmovdqu	%xmm1, 208(%rsp)
	vmovdqu	%ymm0, 96(%rsp)
	jmp	.LBB1_2
.LBB1_2:
	jmp	.LBB1_3
.LBB1_3:
	jmp	.LBB1_4
.LBB1_4:
	movabsq	$.LCPI1_0, %rax
	vmovups	(%rax), %ymm0
	xorl	%eax, %eax
	jmp	.LBB1_5
.LBB1_5:
	movslq	%eax, %rcx
	vmovups	96(%rsp,%rcx,4), %ymm1
	vxorps	%xmm2, %xmm2, %xmm2
	vpcmpeqd	%ymm2, %ymm1, %ymm1
	vpcmpeqd	%ymm2, %ymm2, %ymm2
	vpxor	%ymm2, %ymm1, %ymm1
	vextracti128	$1, %ymm1, %xmm2
	vpackssdw	%xmm2, %xmm1, %xmm1
	jmp	.LBB1_7
.LBB1_7:
	vpsllw	$15, %xmm1, %xmm2
	vpacksswb	%xmm0, %xmm2, %xmm2
	vpmovmskb	%xmm2, %ecx
	cmpb	$0, %cl
	je	.LBB1_9
	leaq	128(%rsp), %rcx
	vmovq	%rcx, %xmm2
	vpbroadcastq	%xmm2, %ymm2
	vpmovsxdq	%xmm0, %ymm3
	vpsllq	$4, %ymm3, %ymm3
	vpaddq	%ymm3, %ymm2, %ymm3
	vextracti128	$1, %ymm0, %xmm4
	vpmovsxdq	%xmm4, %ymm4
	vpsllq	$4, %ymm4, %ymm4
	vpaddq	%ymm4, %ymm2, %ymm2
	vpermq	$254, %ymm2, %ymm4
	vpermq	$165, %ymm2, %ymm5
	vpermq	$64, %ymm2, %ymm6
	vpermq	$254, %ymm3, %ymm7
	vpermq	$165, %ymm3, %ymm8
	vpermq	$64, %ymm3, %ymm2
	movabsq	$.LCPI1_1, %rcx
	vmovups	(%rcx), %ymm9
	vpor	%ymm2, %ymm9, %ymm2
	movabsq	$.LCPI1_2, %rcx
	vmovups	(%rcx), %ymm10
	vpor	%ymm10, %ymm8, %ymm3
	movabsq	$.LCPI1_3, %rcx
	vmovups	(%rcx), %ymm8
	vpor	%ymm7, %ymm8, %ymm7
	vpor	%ymm6, %ymm9, %ymm6
	vpor	%ymm5, %ymm10, %ymm5
	vpor	%ymm4, %ymm8, %ymm8
	movabsq	$.LCPI1_4, %rcx
	vmovdqu	(%rcx), %xmm4
	vpshufb	%xmm4, %xmm1, %xmm4
	vpmovzxwd	%xmm4, %ymm4
	vpslld	$31, %ymm4, %ymm9
	vextracti128	$1, %ymm9, %xmm10
	vxorps	%xmm4, %xmm4, %xmm4
	vxorps	%xmm11, %xmm11, %xmm11
	vpgatherqd	%xmm10, (,%ymm8), %xmm11
	vxorps	%xmm8, %xmm8, %xmm8
	vpgatherqd	%xmm9, (,%ymm5), %xmm8
	vinserti128	$1, %xmm11, %ymm8, %ymm5
	movabsq	$.LCPI1_5, %rcx
	vmovdqu	(%rcx), %xmm8
	vpshufb	%xmm8, %xmm1, %xmm8
	vpmovzxwd	%xmm8, %ymm8
	vpslld	$31, %ymm8, %ymm8
	vextracti128	$1, %ymm8, %xmm9
	vxorps	%xmm10, %xmm10, %xmm10
	vpgatherqd	%xmm9, (,%ymm6), %xmm10
	vxorps	%xmm6, %xmm6, %xmm6
	vpgatherqd	%xmm8, (,%ymm7), %xmm6
	vinserti128	$1, %xmm10, %ymm6, %ymm6
	movabsq	$.LCPI1_6, %rcx
	vmovdqu	(%rcx), %xmm7
	vpshufb	%xmm7, %xmm1, %xmm7
	vpmovzxwd	%xmm7, %ymm7
	vpslld	$31, %ymm7, %ymm7
	vextracti128	$1, %ymm7, %xmm8
	vxorps	%xmm9, %xmm9, %xmm9
	vpgatherqd	%xmm8, (,%ymm3), %xmm9
	vpgatherqd	%xmm7, (,%ymm2), %xmm4
	vinserti128	$1, %xmm9, %ymm4, %ymm2
	vpblendd	$36, %ymm6, %ymm2, %ymm2
	vpblendd	$73, %ymm5, %ymm2, %ymm2
	movabsq	$.LCPI1_7, %rcx
	vmovups	(%rcx), %ymm3
	vpermd	%ymm2, %ymm3, %ymm2
	leaq	64(%rsp), %rcx
	movslq	%eax, %rdx
	shlq	$2, %rdx
	addq	%rdx, %rcx
	vpmovzxwd	%xmm1, %ymm1
	vpslld	$31, %ymm1, %ymm1
	vpmaskmovd	%ymm2, %ymm1, (%rcx)
.LBB1_9:
	jmp	.LBB1_10
.LBB1_10:
	movabsq	$.LCPI1_8, %rcx
	vpbroadcastd	(%rcx), %ymm1
	vpaddd	%ymm1, %ymm0, %ymm0
	addl	$8, %eax
	xorl	%ecx, %ecx
	testb	$1, %cl
	jne	.LBB1_5
	jmp	.LBB1_12
.LBB1_12:
	jmp	.LBB1_13
.LBB1_13:
	jmp	.LBB1_15
.LBB1_15:
	vmovdqu	64(%rsp), %ymm0
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end1:
	.size	_ZGVdM8v_helper, .Lfunc_end1-_ZGVdM8v_helper

	.section	.lrodata.cst32,"aMl",@progbits,32
	.p2align	5, 0x0
.LCPI2_0:
	.long	0
	.long	1
	.long	2
	.long	3
	.long	4
	.long	5
	.long	6
	.long	7
	.section	.lrodata.cst8,"aMl",@progbits,8
	.p2align	3, 0x0
.LCPI2_1:
	.quad	4
	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI2_2:
	.long	8
	.section	.ltext,"axl",@progbits
	.prefalign	4, .Lfunc_end2, nop
	.type	_ZGVdN8v_helper,@function
_ZGVdN8v_helper:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	andq	$-128, %rsp
	subq	$384, %rsp
	movl	72(%rbp), %r13d
	movl	64(%rbp), %r12d
	movl	56(%rbp), %r15d
	movl	48(%rbp), %r14d
	movl	40(%rbp), %ebx
	movl	32(%rbp), %r11d
	movl	24(%rbp), %r10d
	movl	16(%rbp), %eax
	vmovd	%edi, %xmm0
	vpinsrd	$1, %esi, %xmm0, %xmm0
	vpinsrd	$2, %edx, %xmm0, %xmm0
	vpinsrd	$3, %ecx, %xmm0, %xmm0
	vmovdqu	%xmm0, 128(%rsp)
	vmovd	%r8d, %xmm0
	vpinsrd	$1, %r9d, %xmm0, %xmm0
	vpinsrd	$2, %eax, %xmm0, %xmm0
	vpinsrd	$3, %r10d, %xmm0, %xmm0
	vmovdqu	%xmm0, 144(%rsp)
	vmovd	%r11d, %xmm0
	vpinsrd	$1, %ebx, %xmm0, %xmm0
	vpinsrd	$2, %r14d, %xmm0, %xmm0
	vpinsrd	$3, %r15d, %xmm0, %xmm0
	vmovdqu	%xmm0, 160(%rsp)
	vmovd	%r12d, %xmm0
	vpinsrd	$1, %r13d, %xmm0, %xmm0
	vpinsrd	$2, 80(%rbp), %xmm0, %xmm0
	vpinsrd	$3, 88(%rbp), %xmm0, %xmm0
	vmovdqu	%xmm0, 176(%rsp)
	vmovd	96(%rbp), %xmm0
	vpinsrd	$1, 104(%rbp), %xmm0, %xmm0
	vpinsrd	$2, 112(%rbp), %xmm0, %xmm0
	vpinsrd	$3, 120(%rbp), %xmm0, %xmm0
	vmovdqu	%xmm0, 192(%rsp)
	vmovd	128(%rbp), %xmm0
	vpinsrd	$1, 136(%rbp), %xmm0, %xmm0
	vpinsrd	$2, 144(%rbp), %xmm0, %xmm0
	vpinsrd	$3, 152(%rbp), %xmm0, %xmm0
	vmovdqu	%xmm0, 208(%rsp)
	jmp	.LBB2_2
.LBB2_2:
	jmp	.LBB2_3
.LBB2_3:
	jmp	.LBB2_4
.LBB2_4:
	movabsq	$.LCPI2_0, %rax
	vmovups	(%rax), %ymm0
	xorl	%eax, %eax
	jmp	.LBB2_5
.LBB2_5:
	leaq	128(%rsp), %rcx
	vmovq	%rcx, %xmm1
	vpbroadcastq	%xmm1, %ymm1
	vextracti128	$1, %ymm0, %xmm2
	vpmovsxdq	%xmm2, %ymm2
	vpsllq	$4, %ymm2, %ymm2
	vpaddq	%ymm2, %ymm1, %ymm2
	vpmovsxdq	%xmm0, %ymm3
	vpsllq	$4, %ymm3, %ymm3
	vpaddq	%ymm3, %ymm1, %ymm1
	vpshufd	$78, %ymm1, %ymm3
	vpshufd	$78, %ymm2, %ymm4
	movabsq	$.LCPI2_1, %rcx
	vpbroadcastq	(%rcx), %ymm5
	vpor	%ymm5, %ymm4, %ymm4
	vpor	%ymm5, %ymm3, %ymm3
	vmovq	%xmm1, %rcx
	vmovq	%xmm3, %rdx
	movl	(%rdx), %edx
	vextracti128	$1, %ymm3, %xmm3
	vpextrq	$1, %xmm3, %rsi
	movl	(%rsi), %esi
	vextracti128	$1, %ymm1, %xmm1
	vpextrq	$1, %xmm1, %rdi
	movl	4(%rdi), %edi
	vmovq	%xmm2, %r8
	vmovq	%xmm4, %r9
	movl	(%r9), %r9d
	vextracti128	$1, %ymm4, %xmm1
	vpextrq	$1, %xmm1, %r10
	movl	(%r10), %r10d
	vextracti128	$1, %ymm2, %xmm1
	vpextrq	$1, %xmm1, %r11
	movl	4(%r11), %r11d
	vmovd	4(%rcx), %xmm1
	vpinsrd	$1, %edx, %xmm1, %xmm1
	vpinsrd	$2, %esi, %xmm1, %xmm1
	vpinsrd	$3, %edi, %xmm1, %xmm1
	vmovd	4(%r8), %xmm2
	vpinsrd	$1, %r9d, %xmm2, %xmm2
	vpinsrd	$2, %r10d, %xmm2, %xmm2
	vpinsrd	$3, %r11d, %xmm2, %xmm2
	movslq	%eax, %rcx
	vmovdqu	%xmm2, 112(%rsp,%rcx,4)
	vmovdqu	%xmm1, 96(%rsp,%rcx,4)
	movabsq	$.LCPI2_2, %rcx
	vpbroadcastd	(%rcx), %ymm1
	vpaddd	%ymm1, %ymm0, %ymm0
	addl	$8, %eax
	xorl	%ecx, %ecx
	testb	$1, %cl
	jne	.LBB2_5
	jmp	.LBB2_7
.LBB2_7:
	jmp	.LBB2_8
.LBB2_8:
	jmp	.LBB2_10
.LBB2_10:
	vmovdqu	96(%rsp), %ymm0
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end2:
	.size	_ZGVdN8v_helper, .Lfunc_end2-_ZGVdN8v_helper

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
	subq	$112, %rsp
	movq	%rsi, %r14
	movq	(%rdi), %r12
	movq	16(%rdi), %rax
	movq	%rdi, %rsi
	addq	$8, %rsi
	movq	176(%rdi), %r13
	movq	184(%rdi), %r8
	movq	192(%rdi), %r15
	movq	24(%rdi), %rcx
	movq	32(%rdi), %rbx
	movq	(%r14), %r10
	movq	8(%r14), %r11
	movq	16(%r14), %r9
	imulq	%r10, %r13
	addq	%rax, %r13
	imulq	%r11, %r8
	addq	%rcx, %r8
	imulq	%r9, %r15
	movq	%r15, %r9
	addq	%rbx, %r9
	movq	176(%rdi), %rdi
	movq	%r13, %rbx
	addq	%rdi, %rbx
	movq	%rdi, %rax
	sarq	$3, %rax
	movq	%rax, %rcx
	shlq	$3, %rcx
	movq	%rcx, %r15
	addq	%r13, %r15
	subq	%rcx, %rdi
	cmpq	$0, %rax
	movq	%rsi, 40(%rsp)
	movq	%r8, 32(%rsp)
	movq	%r9, 24(%rsp)
	movq	%r14, 56(%rsp)
	je	.LBB3_7
	movq	%rdi, 80(%rsp)
	movq	%rbx, 88(%rsp)
	movq	%r12, 48(%rsp)
	movq	%rdx, 64(%rsp)
	movq	%r13, %r12
	jmp	.LBB3_3
.LBB3_3:
	movq	48(%rsp), %rax
	movq	%rax, 96(%rsp)
	movq	96(%rsp), %rax
	movq	%rax, 72(%rsp)
	xorl	%ebx, %ebx
.LBB3_4:
	movslq	%ebx, %r14
	addq	%r12, %r14
	vmovd	%r14d, %xmm0
	vpbroadcastd	%xmm0, %xmm0
	movq	64(%rsp), %rax
	movq	%rax, 16(%rsp)
	movq	%rax, (%rsp)
	movq	$0, 8(%rsp)
	movabsq	$helper, %rax
	xorl	%edi, %edi
	movq	56(%rsp), %rdx
	movq	%r13, %rcx
	movq	24(%rsp), %r9
	callq	*%rax
	movq	32(%rsp), %r8
	movq	40(%rsp), %rsi
	movq	72(%rsp), %rcx
	movl	%eax, (%rcx,%r14,4)
	addl	$1, %ebx
	cmpl	$8, %ebx
	jb	.LBB3_4
	addq	$8, %r12
	cmpq	%r15, %r12
	jne	.LBB3_3
	movq	64(%rsp), %rdx
	movq	48(%rsp), %r12
	movq	88(%rsp), %rbx
	movq	80(%rsp), %rdi
	jmp	.LBB3_7
.LBB3_7:
	cmpq	$0, %rdi
	je	.LBB3_11
	jmp	.LBB3_9
.LBB3_9:
	vmovd	%r15d, %xmm0
	vpbroadcastd	%xmm0, %xmm0
	movq	%rdx, 16(%rsp)
	movq	%rax, (%rsp)
	movq	$0, 8(%rsp)
	movabsq	$helper, %rax
	xorl	%edi, %edi
	movq	%r12, %r14
	movq	%rdx, %r12
	movq	56(%rsp), %rdx
	movq	%r13, %rcx
	movq	24(%rsp), %r9
	callq	*%rax
	movq	%r12, %rdx
	movq	%r14, %r12
	movq	32(%rsp), %r8
	movq	40(%rsp), %rsi
	movl	%eax, (%r12,%r15,4)
	addq	$1, %r15
	cmpq	%rbx, %r15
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
