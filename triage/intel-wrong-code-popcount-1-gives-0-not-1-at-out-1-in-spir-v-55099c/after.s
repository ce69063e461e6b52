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

	.prefalign	4, .Lfunc_end1, nop
	.type	_Z8popcountDv8_i,@function
_Z8popcountDv8_i:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	vpsrld	$1, %ymm0, %ymm1
	movabsq	$magic_num_B, %rax
	vpbroadcastd	(%rax), %ymm2
	vpand	%ymm1, %ymm2, %ymm1
	vpsubd	%ymm1, %ymm0, %ymm0
	movabsq	$magic_num_S, %rcx
	movl	4(%rcx), %edx
	movl	8(%rcx), %esi
	andl	$31, %edx
	vmovd	%edx, %xmm1
	vpsrld	%xmm1, %ymm0, %ymm1
	vpbroadcastd	8(%rax), %ymm2
	vpand	%ymm2, %ymm1, %ymm1
	vpand	%ymm2, %ymm0, %ymm0
	vpaddd	%ymm0, %ymm1, %ymm0
	andl	$31, %esi
	vmovd	%esi, %xmm1
	vpsrld	%xmm1, %ymm0, %ymm1
	vpaddd	%ymm0, %ymm1, %ymm0
	vpbroadcastd	16(%rax), %ymm1
	vpand	%ymm1, %ymm0, %ymm0
	movl	12(%rcx), %edx
	andl	$31, %edx
	vmovd	%edx, %xmm1
	vpsrld	%xmm1, %ymm0, %ymm1
	vpaddd	%ymm0, %ymm1, %ymm0
	vpbroadcastd	24(%rax), %ymm1
	vpand	%ymm1, %ymm0, %ymm0
	movl	16(%rcx), %ecx
	andl	$31, %ecx
	vmovd	%ecx, %xmm1
	vpsrld	%xmm1, %ymm0, %ymm1
	vpaddd	%ymm0, %ymm1, %ymm0
	vpbroadcastd	32(%rax), %ymm1
	vpand	%ymm1, %ymm0, %ymm0
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end1:
	.size	_Z8popcountDv8_i, .Lfunc_end1-_Z8popcountDv8_i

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
	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI2_1:
	.long	1
.LCPI2_2:
	.long	8
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end2, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	subq	$152, %rsp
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
	movq	%r14, %r15
	addq	%r13, %r15
	movq	%r13, %rax
	sarq	$3, %rax
	movq	%rax, %rcx
	shlq	$3, %rcx
	movq	%rcx, %r12
	addq	%r14, %r12
	subq	%rcx, %r13
	cmpq	$0, %rax
	je	.LBB2_15
	movq	%rbp, (%rsp)
	jmp	.LBB2_3
.LBB2_3:
	movq	%rbp, 8(%rsp)
	jmp	.LBB2_5
.LBB2_5:
	movq	8(%rsp), %rbp
	vmovq	%r14, %xmm0
	vpbroadcastq	%xmm0, %ymm2
	movabsq	$.LCPI2_0, %rax
	vmovups	(%rax), %ymm0
	xorl	%ebx, %ebx
	vmovups	%ymm2, 112(%rsp)
	jmp	.LBB2_8
.LBB2_8:
	vmovups	%ymm0, 16(%rsp)
	vpmovzxdq	16(%rsp), %ymm0
	vmovups	16(%rsp), %ymm1
	vextracti128	$1, %ymm1, %xmm1
	vpmovzxdq	%xmm1, %ymm1
	vpaddq	%ymm2, %ymm1, %ymm1
	vmovups	%ymm1, 80(%rsp)
	vpaddq	%ymm2, %ymm0, %ymm0
	vmovups	%ymm0, 48(%rsp)
	movabsq	$.LCPI2_1, %rax
	vpbroadcastd	(%rax), %ymm0
	movabsq	$_Z8popcountDv8_i, %rax
	callq	*%rax
	vpmovzxbd	%xmm0, %ymm0
	vxorps	%xmm1, %xmm1, %xmm1
	vpblendd	$85, 48(%rsp), %ymm1, %ymm2
	vpblendd	$85, 80(%rsp), %ymm1, %ymm1
	vpsllq	$2, %ymm1, %ymm1
	vmovq	%rbp, %xmm3
	vpbroadcastq	%xmm3, %ymm3
	vpaddq	%ymm1, %ymm3, %ymm1
	vpsllq	$2, %ymm2, %ymm2
	vpaddq	%ymm2, %ymm3, %ymm2
	vmovq	%xmm2, %rax
	vmovd	%xmm0, (%rax)
	vpextrq	$1, %xmm2, %rax
	vpextrd	$1, %xmm0, (%rax)
	vextracti128	$1, %ymm2, %xmm2
	vmovq	%xmm2, %rax
	vpextrd	$2, %xmm0, (%rax)
	vpextrq	$1, %xmm2, %rax
	vmovups	112(%rsp), %ymm2
	vpextrd	$3, %xmm0, (%rax)
	vextracti128	$1, %ymm0, %xmm0
	vmovq	%xmm1, %rax
	vmovd	%xmm0, (%rax)
	vpextrq	$1, %xmm1, %rax
	vpextrd	$1, %xmm0, (%rax)
	vextracti128	$1, %ymm1, %xmm1
	vmovq	%xmm1, %rax
	vpextrd	$2, %xmm0, (%rax)
	vpextrq	$1, %xmm1, %rax
	vpextrd	$3, %xmm0, (%rax)
	movabsq	$.LCPI2_2, %rax
	vpbroadcastd	(%rax), %ymm0
	vmovups	16(%rsp), %ymm1
	vpaddd	%ymm0, %ymm1, %ymm1
	vmovups	%ymm1, 16(%rsp)
	vmovups	16(%rsp), %ymm0
	addl	$8, %ebx
	xorl	%eax, %eax
	testb	$1, %al
	jne	.LBB2_8
	jmp	.LBB2_10
.LBB2_10:
	movq	(%rsp), %rbp
	jmp	.LBB2_11
.LBB2_11:
	jmp	.LBB2_13
.LBB2_13:
	addq	$8, %r14
	cmpq	%r12, %r14
	jne	.LBB2_3
	jmp	.LBB2_15
.LBB2_15:
	cmpq	$0, %r13
	je	.LBB2_19
	jmp	.LBB2_17
.LBB2_17:
	movabsq	$_Z8popcounti, %rax
	movl	$1, %edi
	vzeroupper
	callq	*%rax
	movzbl	%al, %eax
	movabsq	$4294967295, %rcx
	movq	%r12, %rdx
	andq	%rcx, %rdx
	movl	%eax, (%rbp,%rdx,4)
	addq	$1, %r12
	cmpq	%r15, %r12
	jne	.LBB2_17
	jmp	.LBB2_19
.LBB2_19:
	jmp	.LBB2_20
.LBB2_20:
	addq	$152, %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end2:
	.size	k, .Lfunc_end2-k

	.type	magic_num_B,@object
	.section	.lrodata,"al",@progbits
	.globl	magic_num_B
	.p2align	4, 0x0
magic_num_B:
	.quad	6148914691236517205
	.quad	3689348814741910323
	.quad	1085102592571150095
	.quad	71777214294589695
	.quad	281470681808895
	.quad	4294967295
	.size	magic_num_B, 48

	.type	magic_num_S,@object
	.globl	magic_num_S
	.p2align	4, 0x0
magic_num_S:
	.long	1
	.long	2
	.long	4
	.long	8
	.long	16
	.long	32
	.size	magic_num_S, 24

	.section	".note.GNU-stack","",@progbits
