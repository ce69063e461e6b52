	.att_syntax
	.file	"1"
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
.LCPI0_0:
	.quad	0
	.quad	1
	.quad	2
	.quad	3
	.quad	4
	.quad	5
	.quad	6
	.quad	7
.LCPI0_1:
	.quad	8
	.quad	9
	.quad	10
	.quad	11
	.quad	12
	.quad	13
	.quad	14
	.quad	15
	.section	.ltext,"axl",@progbits
	.globl	_ZGVbN16vvv___clang_ocl_kern_imp_k
	.prefalign	4, .Lfunc_end0, nop
	.type	_ZGVbN16vvv___clang_ocl_kern_imp_k,@function
_ZGVbN16vvv___clang_ocl_kern_imp_k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-128, %rsp
	subq	$1408, %rsp
	movq	%r8, 24(%rsp)
	movq	%rcx, 32(%rsp)
	movq	%rsi, 40(%rsp)
	movq	%rdi, 48(%rsp)
	movq	32(%rbp), %rax
	movq	24(%rbp), %rax
	movq	16(%rbp), %rax
	movq	%r9, 56(%rsp)
	vmovups	%zmm5, 64(%rsp)
	vmovups	%zmm4, 128(%rsp)
	vmovups	%zmm3, 192(%rsp)
	vmovups	%zmm2, 256(%rsp)
	vmovups	%zmm1, 320(%rsp)
	vmovups	%zmm0, 384(%rsp)
	movl	$0, 888(%rsp)
	movl	$3, 884(%rsp)
.LBB0_2:
	vmovups	64(%rsp), %zmm0
	vmovups	128(%rsp), %zmm1
	vmovups	192(%rsp), %zmm2
	vmovups	256(%rsp), %zmm3
	vmovups	320(%rsp), %zmm4
	vmovups	384(%rsp), %zmm5
	movslq	888(%rsp), %rcx
	vmovdqu64	%zmm5, 448(%rsp)
	vmovdqu64	%zmm4, 512(%rsp)
	movl	%ecx, %eax
	andl	$15, %eax
	shll	$3, %eax
	movq	448(%rsp,%rax), %rdx
	movq	%rdx, 1152(%rsp,%rcx,8)
	vmovdqu64	%zmm3, 576(%rsp)
	vmovdqu64	%zmm2, 640(%rsp)
	movq	576(%rsp,%rax), %rdx
	movq	%rdx, 1024(%rsp,%rcx,8)
	vmovdqu64	%zmm1, 704(%rsp)
	vmovdqu64	%zmm0, 768(%rsp)
	movq	704(%rsp,%rax), %rax
	movl	%eax, %ecx
	movl	$1, %eax
	cmpl	%ecx, %eax
	jae	.LBB0_10
	movl	888(%rsp), %eax
	movslq	%eax, %rcx
	movq	1152(%rsp,%rcx,8), %rcx
	movl	%eax, %edx
	movl	(%rcx,%rdx,4), %ecx
	cltq
	movl	%ecx, 896(%rsp,%rax,4)
	movq	48(%rsp), %rcx
	movq	40(%rsp), %rdx
	movq	32(%rsp), %rax
	movq	24(%rsp), %rdi
	movq	216(%rax), %rsi
	movq	(%rdi), %rdi
	addq	$1, %rdi
	cmpq	%rdi, %rsi
	sete	%sil
	andb	$1, %sil
	movzbl	%sil, %esi
	addq	$168, %rax
	movslq	%esi, %rsi
	imulq	$24, %rsi, %rsi
	addq	%rsi, %rax
	movq	(%rax), %rax
	xorl	%esi, %esi
	subq	%rcx, %rsi
	andq	%rax, %rsi
	subq	%rsi, %rax
	cmpq	%rsi, (%rdx)
	cmovbq	%rcx, %rax
	movl	%eax, %ecx
	movl	888(%rsp), %eax
	addl	$1, %eax
	movl	%eax, 888(%rsp)
	cmpl	%ecx, %eax
	jae	.LBB0_6
	jmp	.LBB0_2
.LBB0_6:
	movl	$0, 888(%rsp)
	movl	$1, 884(%rsp)
	movq	48(%rsp), %rcx
	movq	40(%rsp), %rdx
	movq	32(%rsp), %rax
	movq	24(%rsp), %rdi
	vmovdqu64	896(%rsp), %zmm0
	movq	216(%rax), %rsi
	movq	(%rdi), %rdi
	incq	%rdi
	subq	%rdi, %rsi
	sete	%sil
	movzbl	%sil, %esi
	leaq	(%rsi,%rsi,2), %rsi
	movq	168(%rax,%rsi,8), %rax
	movq	%rcx, %rsi
	negq	%rsi
	andq	%rax, %rsi
	movl	%eax, %edi
	movl	%esi, %eax
	subl	%eax, %edi
	movl	%edi, %eax
	movq	(%rdx), %rdx
	subq	%rsi, %rdx
	cmovbq	%rcx, %rax
	movl	%eax, %eax
	vpbroadcastq	%rax, %zmm1
	movabsq	$.LCPI0_0, %rax
	vmovdqu64	(%rax), %zmm2
	vpcmpgtq	%zmm2, %zmm1, %k1
	movabsq	$.LCPI0_1, %rax
	vmovdqu64	(%rax), %zmm2
	vpcmpgtq	%zmm2, %zmm1, %k0
	kunpckbw	%k1, %k0, %k0
	vpmovm2d	%k0, %zmm1
	movabsq	$_Z38sub_group_clustered_reduce_logical_andDv16_ijS_, %rax
	movl	$2, %edi
	callq	*%rax
	vmovd	%xmm0, %eax
	movl	%eax, 892(%rsp)
	movl	$0, 888(%rsp)
	movl	$2, 884(%rsp)
.LBB0_9:
	movq	40(%rsp), %rdi
	movq	56(%rsp), %rsi
	movl	888(%rsp), %ecx
	cmpl	$0, 892(%rsp)
	setne	%al
	xorb	$-1, %al
	xorb	$-1, %al
	andb	$1, %al
	movzbl	%al, %edx
	movslq	%ecx, %rax
	movl	%edx, 960(%rsp,%rax,4)
	movslq	%ecx, %rax
	movl	960(%rsp,%rax,4), %edx
	movslq	%ecx, %rax
	movq	1152(%rsp,%rax,8), %rax
	movl	%ecx, %r8d
	shrl	%r8d
	shll	%r8d
	movl	%r8d, %r8d
	xorl	(%rax,%r8,4), %edx
	movslq	%ecx, %rax
	movq	1024(%rsp,%rax,8), %rax
	addq	(%rdi), %rsi
	movl	%ecx, %ecx
	addq	%rsi, %rcx
	movl	%edx, (%rax,%rcx,4)
.LBB0_10:
	movq	48(%rsp), %rcx
	movq	40(%rsp), %rdx
	movq	32(%rsp), %rax
	movq	24(%rsp), %rdi
	movq	216(%rax), %rsi
	movq	(%rdi), %rdi
	addq	$1, %rdi
	cmpq	%rdi, %rsi
	sete	%sil
	andb	$1, %sil
	movzbl	%sil, %esi
	addq	$168, %rax
	movslq	%esi, %rsi
	imulq	$24, %rsi, %rsi
	addq	%rsi, %rax
	movq	(%rax), %rax
	xorl	%esi, %esi
	subq	%rcx, %rsi
	andq	%rax, %rsi
	subq	%rsi, %rax
	cmpq	%rsi, (%rdx)
	cmovbq	%rcx, %rax
	movl	%eax, %ecx
	movl	888(%rsp), %eax
	addl	$1, %eax
	movl	%eax, 888(%rsp)
	cmpl	%ecx, %eax
	jae	.LBB0_12
	movl	884(%rsp), %eax
	subl	$3, %eax
	je	.LBB0_2
	jmp	.LBB0_9
.LBB0_12:
	movl	$0, 888(%rsp)
	movl	$0, 884(%rsp)
	movq	%rbp, %rsp
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end0:
	.size	_ZGVbN16vvv___clang_ocl_kern_imp_k, .Lfunc_end0-_ZGVbN16vvv___clang_ocl_kern_imp_k

	.globl	__clang_ocl_kern_imp_k
	.prefalign	4, .Lfunc_end1, nop
	.type	__clang_ocl_kern_imp_k,@function
__clang_ocl_kern_imp_k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-16, %rsp
	subq	$80, %rsp
	movq	%rcx, 40(%rsp)
	movq	48(%rbp), %rax
	movq	40(%rbp), %rax
	movq	32(%rbp), %rax
	movq	24(%rbp), %rax
	movq	%rax, 48(%rsp)
	movq	%rdi, 72(%rsp)
	movq	%rsi, 64(%rsp)
	movl	%edx, %ecx
	movl	$1, %eax
	cmpl	%ecx, %eax
	jae	.LBB1_4
	movq	72(%rsp), %rax
	movq	%rax, 24(%rsp)
	movabsq	$_Z22get_sub_group_local_idv, %rax
	callq	*%rax
	movl	%eax, %ecx
	movq	24(%rsp), %rax
	movl	%ecx, %ecx
	movl	(%rax,%rcx,4), %eax
	movl	%eax, 36(%rsp)
	movl	36(%rsp), %edi
	movabsq	$_Z38sub_group_clustered_reduce_logical_andij, %rax
	movl	$2, %esi
	callq	*%rax
	movl	%eax, 20(%rsp)
	movl	20(%rsp), %eax
	cmpl	$0, %eax
	setne	%al
	xorb	$-1, %al
	xorb	$-1, %al
	andb	$1, %al
	movzbl	%al, %eax
	movl	%eax, 60(%rsp)
	movl	60(%rsp), %eax
	movl	%eax, 4(%rsp)
	movq	72(%rsp), %rax
	movq	%rax, 8(%rsp)
	movabsq	$_Z22get_sub_group_local_idv, %rax
	callq	*%rax
	movl	4(%rsp), %edx
	movq	48(%rsp), %rcx
	movq	40(%rsp), %rsi
	movl	%eax, %edi
	movq	8(%rsp), %rax
	shrl	%edi
	shll	%edi
	movl	%edi, %edi
	xorl	(%rax,%rdi,4), %edx
	movq	64(%rsp), %rax
	addq	(%rsi), %rcx
	movl	%edx, (%rax,%rcx,4)
.LBB1_4:
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end1:
	.size	__clang_ocl_kern_imp_k, .Lfunc_end1-__clang_ocl_kern_imp_k

	.prefalign	4, .Lfunc_end2, nop
	.type	_Z38sub_group_clustered_reduce_logical_andij,@function
_Z38sub_group_clustered_reduce_logical_andij:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-16, %rsp
	movabsq	$.L.str.14, %rdi
	movabsq	$__opencl_unreachable, %rax
	callq	*%rax
	xorl	%eax, %eax
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end2:
	.size	_Z38sub_group_clustered_reduce_logical_andij, .Lfunc_end2-_Z38sub_group_clustered_reduce_logical_andij

	.prefalign	4, .Lfunc_end3, nop
	.type	_Z22get_sub_group_local_idv,@function
_Z22get_sub_group_local_idv:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	xorl	%eax, %eax
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end3:
	.size	_Z22get_sub_group_local_idv, .Lfunc_end3-_Z22get_sub_group_local_idv

	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
.LCPI4_0:
	.long	0
	.long	1
	.long	2
	.long	3
	.long	4
	.long	5
	.long	6
	.long	7
	.long	8
	.long	9
	.long	10
	.long	11
	.long	12
	.long	13
	.long	14
	.long	15
	.section	.ltext,"axl",@progbits
	.prefalign	4, .Lfunc_end4, nop
	.type	_Z38sub_group_clustered_reduce_logical_andDv16_ijS_,@function
_Z38sub_group_clustered_reduce_logical_andDv16_ijS_:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-64, %rsp
	subq	$1664, %rsp
	vmovups	%zmm1, 896(%rsp)
	movl	%edi, 1020(%rsp)
	vmovups	%zmm0, 1024(%rsp)
	popcntl	%edi, %eax
	subl	$1, %eax
	vpxor	%xmm0, %xmm0, %xmm0
	vmovups	%zmm0, 1088(%rsp)
	vmovups	%zmm0, 1152(%rsp)
	jne	.LBB4_17
	jmp	.LBB4_18
.LBB4_18:
	vmovups	1088(%rsp), %zmm0
	movl	1020(%rsp), %eax
	subl	$16, %eax
	vmovups	%zmm0, 1152(%rsp)
	ja	.LBB4_17
	jmp	.LBB4_1
.LBB4_1:
	movl	1020(%rsp), %eax
	movl	%eax, %edx
	andl	$1, %edx
	movl	%eax, %ecx
	decl	%ecx
	sete	%sil
	movb	%sil, 807(%rsp)
	movl	%eax, %esi
	andl	$30, %esi
	movl	%esi, 808(%rsp)
	testl	%edx, %edx
	sete	%sil
	movb	%sil, 814(%rsp)
	subl	$3, %ecx
	setb	%cl
	movb	%cl, 815(%rsp)
	movl	%eax, %ecx
	andl	$28, %ecx
	movl	%ecx, 816(%rsp)
	andl	$3, %eax
	movl	%eax, 820(%rsp)
	sete	%al
	movb	%al, 827(%rsp)
	setne	%al
	vpxor	%xmm0, %xmm0, %xmm0
	xorl	%eax, %eax
	movl	%eax, 828(%rsp)
	vmovups	%zmm0, 832(%rsp)
	jmp	.LBB4_2
.LBB4_2:
	movb	807(%rsp), %dl
	movl	828(%rsp), %eax
	vmovups	832(%rsp), %zmm0
	vmovups	%zmm0, 704(%rsp)
	movl	%eax, 780(%rsp)
	xorl	%ecx, %ecx
	movl	$1, %eax
	testb	$1, %dl
	movl	%ecx, %edx
	movl	%edx, 784(%rsp)
	movl	%eax, %edx
	movl	%edx, 788(%rsp)
	movl	%ecx, %edx
	movl	%edx, 792(%rsp)
	movl	%ecx, 796(%rsp)
	movl	%eax, 800(%rsp)
	jne	.LBB4_10
	jmp	.LBB4_4
.LBB4_3:
	movl	700(%rsp), %eax
	vmovups	576(%rsp), %zmm0
	movl	572(%rsp), %ecx
	movl	816(%rsp), %edx
	movl	444(%rsp), %esi
	movl	780(%rsp), %edi
	movl	%ecx, %r8d
	addl	%edi, %r8d
	vpbroadcastd	%r8d, %zmm1
	movabsq	$.LCPI4_0, %r8
	vmovdqu64	(%r8), %zmm2
	vpcmpeqd	%zmm2, %zmm1, %k1
	vpbroadcastd	%esi, %zmm0 {%k1}
	movl	%edi, %r8d
	movl	%ecx, %edi
	leal	1(%rdi,%r8), %r9d
	vpbroadcastd	%r9d, %zmm1
	vpcmpeqd	%zmm2, %zmm1, %k1
	vpbroadcastd	%esi, %zmm0 {%k1}
	leal	2(%rdi,%r8), %r9d
	vpbroadcastd	%r9d, %zmm1
	vpcmpeqd	%zmm2, %zmm1, %k1
	vpbroadcastd	%esi, %zmm0 {%k1}
	leal	3(%rdi,%r8), %edi
	vpbroadcastd	%edi, %zmm1
	vpcmpeqd	%zmm2, %zmm1, %k1
	vpbroadcastd	%esi, %zmm0 {%k1}
	vmovups	%zmm0, 448(%rsp)
	addl	$4, %ecx
	movl	%ecx, 568(%rsp)
	addl	$4, %eax
	cmpl	%edx, %eax
	movl	%ecx, 572(%rsp)
	vmovups	%zmm0, 576(%rsp)
	movl	%eax, 700(%rsp)
	je	.LBB4_13
	jmp	.LBB4_3
.LBB4_4:
	vmovups	896(%rsp), %zmm0
	movl	780(%rsp), %edx
	movl	784(%rsp), %ecx
	movl	788(%rsp), %eax
	movl	792(%rsp), %esi
	movl	%esi, 424(%rsp)
	movl	%eax, 428(%rsp)
	movl	%ecx, 432(%rsp)
	addl	%edx, %ecx
	movl	%ecx, 436(%rsp)
	vmovdqu64	%zmm0, 1536(%rsp)
	andl	$15, %ecx
	movl	1536(%rsp,%rcx,4), %ecx
	cmpl	$0, %ecx
	movl	%eax, 440(%rsp)
	je	.LBB4_6
	movl	436(%rsp), %ecx
	vmovups	1024(%rsp), %zmm0
	movl	428(%rsp), %eax
	testl	%eax, %eax
	setne	%al
	vmovdqu64	%zmm0, 1472(%rsp)
	andl	$15, %ecx
	movl	1472(%rsp,%rcx,4), %ecx
	testl	%ecx, %ecx
	setne	%cl
	andb	%cl, %al
	andb	$1, %al
	movzbl	%al, %eax
	movl	%eax, 440(%rsp)
.LBB4_6:
	vmovups	896(%rsp), %zmm0
	movl	780(%rsp), %esi
	movl	432(%rsp), %ecx
	movl	440(%rsp), %eax
	movl	%eax, 412(%rsp)
	movl	%ecx, %edx
	movl	%esi, %ecx
	leal	1(%rcx,%rdx), %ecx
	movl	%ecx, 416(%rsp)
	vmovdqu64	%zmm0, 1408(%rsp)
	andl	$15, %ecx
	movl	1408(%rsp,%rcx,4), %ecx
	cmpl	$0, %ecx
	movl	%eax, 420(%rsp)
	je	.LBB4_8
	movl	416(%rsp), %ecx
	vmovups	1024(%rsp), %zmm0
	movl	412(%rsp), %eax
	testl	%eax, %eax
	setne	%al
	vmovdqu64	%zmm0, 1344(%rsp)
	andl	$15, %ecx
	movl	1344(%rsp,%rcx,4), %ecx
	testl	%ecx, %ecx
	setne	%cl
	andb	%cl, %al
	andb	$1, %al
	movzbl	%al, %eax
	movl	%eax, 420(%rsp)
.LBB4_8:
	movl	808(%rsp), %esi
	movl	424(%rsp), %eax
	movl	432(%rsp), %edx
	movl	420(%rsp), %ecx
	movl	%ecx, 404(%rsp)
	addl	$2, %edx
	movl	%edx, 408(%rsp)
	addl	$2, %eax
	cmpl	%esi, %eax
	movl	%edx, 784(%rsp)
	movl	%ecx, 788(%rsp)
	movl	%eax, 792(%rsp)
	jne	.LBB4_4
	movl	404(%rsp), %eax
	movl	408(%rsp), %ecx
	movb	814(%rsp), %dl
	testb	$1, %dl
	movl	%ecx, 796(%rsp)
	movl	%eax, %ecx
	movl	%ecx, 800(%rsp)
	movl	%eax, 400(%rsp)
	jne	.LBB4_12
	jmp	.LBB4_10
.LBB4_10:
	vmovups	896(%rsp), %zmm0
	movl	780(%rsp), %edx
	movl	796(%rsp), %ecx
	movl	800(%rsp), %eax
	movl	%eax, 392(%rsp)
	addl	%edx, %ecx
	movl	%ecx, 396(%rsp)
	vmovdqu64	%zmm0, 1280(%rsp)
	andl	$15, %ecx
	movl	1280(%rsp,%rcx,4), %ecx
	cmpl	$0, %ecx
	movl	%eax, 400(%rsp)
	je	.LBB4_12
	movl	396(%rsp), %ecx
	vmovups	1024(%rsp), %zmm0
	movl	392(%rsp), %eax
	testl	%eax, %eax
	setne	%al
	vmovdqu64	%zmm0, 1216(%rsp)
	andl	$15, %ecx
	movl	1216(%rsp,%rcx,4), %ecx
	testl	%ecx, %ecx
	setne	%cl
	andb	%cl, %al
	andb	$1, %al
	movzbl	%al, %eax
	movl	%eax, 400(%rsp)
.LBB4_12:
	vmovups	704(%rsp), %zmm0
	movb	815(%rsp), %cl
	movl	400(%rsp), %eax
	movl	%eax, 444(%rsp)
	xorl	%eax, %eax
	testb	$1, %cl
	movl	%eax, %ecx
	movl	%ecx, 572(%rsp)
	vmovaps	%zmm0, %zmm1
	vmovups	%zmm1, 576(%rsp)
	movl	%eax, %ecx
	movl	%ecx, 700(%rsp)
	movl	%eax, 316(%rsp)
	vmovups	%zmm0, 320(%rsp)
	jne	.LBB4_14
	jmp	.LBB4_3
.LBB4_13:
	vmovups	448(%rsp), %zmm0
	movl	568(%rsp), %eax
	movb	827(%rsp), %cl
	testb	$1, %cl
	movl	%eax, 316(%rsp)
	vmovaps	%zmm0, %zmm1
	vmovups	%zmm1, 320(%rsp)
	vmovups	%zmm0, 192(%rsp)
	jne	.LBB4_16
	jmp	.LBB4_14
.LBB4_14:
	movl	316(%rsp), %ecx
	vmovups	320(%rsp), %zmm0
	xorl	%eax, %eax
	movl	%ecx, 60(%rsp)
	vmovups	%zmm0, 64(%rsp)
	movl	%eax, 188(%rsp)
.LBB4_15:
	movl	188(%rsp), %eax
	vmovups	64(%rsp), %zmm0
	movl	60(%rsp), %ecx
	movl	820(%rsp), %edx
	movl	444(%rsp), %esi
	movl	780(%rsp), %r8d
	movl	%ecx, %edi
	addl	%r8d, %edi
	vpbroadcastd	%edi, %zmm1
	movabsq	$.LCPI4_0, %rdi
	vmovdqu64	(%rdi), %zmm2
	vpcmpeqd	%zmm2, %zmm1, %k1
	vpbroadcastd	%esi, %zmm0 {%k1}
	addl	$1, %ecx
	addl	$1, %eax
	cmpl	%edx, %eax
	movl	%ecx, 60(%rsp)
	vmovaps	%zmm0, %zmm1
	vmovups	%zmm1, 64(%rsp)
	movl	%eax, 188(%rsp)
	vmovups	%zmm0, 192(%rsp)
	jne	.LBB4_15
.LBB4_16:
	movl	1020(%rsp), %ecx
	movl	780(%rsp), %eax
	vmovups	192(%rsp), %zmm0
	addl	%ecx, %eax
	cmpl	$16, %eax
	movl	%eax, 828(%rsp)
	vmovaps	%zmm0, %zmm1
	vmovups	%zmm1, 832(%rsp)
	vmovups	%zmm0, 1152(%rsp)
	jl	.LBB4_2
.LBB4_17:
	vmovups	1152(%rsp), %zmm0
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end4:
	.size	_Z38sub_group_clustered_reduce_logical_andDv16_ijS_, .Lfunc_end4-_Z38sub_group_clustered_reduce_logical_andDv16_ijS_

	.section	.lrodata.cst8,"aMl",@progbits,8
	.p2align	3, 0x0
.LCPI5_0:
	.quad	16
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end5, nop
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
	andq	$-128, %rsp
	subq	$896, %rsp
	movq	%rsp, %rbx
	movq	%rdi, 72(%rbx)
	movq	%rsi, 80(%rbx)
	movq	%rdx, 88(%rbx)
	movq	24(%rsi), %rcx
	movq	%rdi, %rax
	addq	$16, %rax
	movq	%rax, 96(%rbx)
	movq	184(%rdi), %rdx
	movq	192(%rdi), %r9
	movq	200(%rdi), %r8
	movq	24(%rdi), %r13
	movq	32(%rdi), %r15
	movq	40(%rdi), %r11
	movq	(%rsi), %rax
	movq	8(%rsi), %r12
	movq	16(%rsi), %r14
	movq	%rdx, %r10
	imulq	%rax, %r10
	movq	96(%rbx), %rax
	addq	%r13, %r10
	movq	%r10, 104(%rbx)
	movq	%r9, %r10
	imulq	%r12, %r10
	addq	%r15, %r10
	movq	%r10, 112(%rbx)
	movq	%r8, %r10
	imulq	%r14, %r10
	addq	%r11, %r10
	movq	%r10, 120(%rbx)
	addq	$15, %rdx
	andq	$-16, %rdx
	imulq	%r9, %rdx
	imulq	%r8, %rdx
	xorl	%r8d, %r8d
	testq	%rcx, %rcx
	movq	(%rdi), %r9
	movq	%r9, 128(%rbx)
	movq	8(%rdi), %r9
	movq	%r9, 136(%rbx)
	cmoveq	%rdx, %r8
	movq	%rsp, %rdx
	subq	%r8, %rdx
	andq	$-128, %rdx
	movq	%rdx, %rsp
	cmpq	$0, %rcx
	cmoveq	%rdx, %rcx
	movq	%rcx, 144(%rbx)
	movq	232(%rdi), %rcx
	movq	(%rsi), %rdx
	addq	$1, %rdx
	cmpq	%rdx, %rcx
	sete	%cl
	andb	$1, %cl
	movzbl	%cl, %edx
	movq	%rax, %rcx
	addq	$168, %rcx
	movslq	%edx, %rdx
	imulq	$24, %rdx, %rdx
	addq	%rdx, %rcx
	movq	(%rcx), %rcx
	movq	%rcx, 152(%rbx)
	movq	240(%rdi), %rcx
	movq	8(%rsi), %rdx
	addq	$1, %rdx
	cmpq	%rdx, %rcx
	sete	%cl
	andb	$1, %cl
	movzbl	%cl, %edx
	movq	%rax, %rcx
	addq	$168, %rcx
	movslq	%edx, %rdx
	imulq	$24, %rdx, %rdx
	addq	%rdx, %rcx
	addq	$8, %rcx
	movq	(%rcx), %rcx
	movq	%rcx, 160(%rbx)
	movq	248(%rdi), %rcx
	movq	16(%rsi), %rdx
	addq	$1, %rdx
	cmpq	%rdx, %rcx
	sete	%cl
	andb	$1, %cl
	movzbl	%cl, %ecx
	addq	$168, %rax
	movslq	%ecx, %rcx
	imulq	$24, %rcx, %rcx
	addq	%rcx, %rax
	addq	$16, %rax
	movq	(%rax), %rax
	movq	%rax, 168(%rbx)
	leaq	200(%rbx), %rax
	movq	%rax, 176(%rbx)
	leaq	200(%rbx), %rax
	addq	$8, %rax
	movq	%rax, 184(%rbx)
	leaq	200(%rbx), %rax
	addq	$16, %rax
	movq	%rax, 192(%rbx)
	movq	192(%rbx), %rax
	movq	184(%rbx), %rcx
	movq	176(%rbx), %rdx
	movq	$0, (%rdx)
	movq	$0, (%rcx)
	movq	$0, (%rax)
	movq	$0, 224(%rbx)
	movl	$1, 236(%rbx)
.LBB5_2:
	jmp	.LBB5_3
.LBB5_3:
	jmp	.LBB5_4
.LBB5_4:
	movq	144(%rbx), %rcx
	movq	224(%rbx), %rdx
	movq	%rdx, %rsi
	addq	$4, %rsi
	movq	%rcx, %rax
	addq	%rsi, %rax
	movq	%rax, 240(%rbx)
	movq	240(%rbx), %rax
	movq	%rax, 56(%rbx)
	addq	$0, %rdx
	addq	%rdx, %rcx
	movq	%rcx, 248(%rbx)
	movq	248(%rbx), %rcx
	movq	%rcx, 64(%rbx)
	movl	$0, (%rcx)
	movl	$2, (%rax)
.LBB5_5:
	movq	136(%rbx), %rcx
	movq	128(%rbx), %rsi
	movq	64(%rbx), %rax
	movl	(%rax), %edx
	movl	%edx, 52(%rbx)
	movslq	%edx, %rax
	movq	%rsi, 640(%rbx,%rax,8)
	movslq	%edx, %rax
	movq	%rcx, 512(%rbx,%rax,8)
	movslq	%edx, %rax
	movq	640(%rbx,%rax,8), %rcx
	movslq	%edx, %rax
	movslq	%edx, %rsi
	movq	%rcx, 384(%rbx,%rax,8)
	movslq	%edx, %rax
	movq	512(%rbx,%rax,8), %rcx
	movslq	%edx, %rax
	movslq	%edx, %rdx
	movq	%rcx, 256(%rbx,%rax,8)
	movq	64(%rbx), %rdx
	movq	176(%rbx), %rsi
	movq	96(%rbx), %rax
	movq	80(%rbx), %rdi
	movq	216(%rax), %rcx
	movq	(%rdi), %rdi
	addq	$1, %rdi
	cmpq	%rdi, %rcx
	sete	%cl
	andb	$1, %cl
	movzbl	%cl, %ecx
	addq	$168, %rax
	movslq	%ecx, %rcx
	imulq	$24, %rcx, %rcx
	addq	%rcx, %rax
	movq	(%rax), %rax
	movq	%rax, %rdi
	andq	$-16, %rdi
	subq	%rdi, %rax
	movl	$16, %ecx
	cmpq	%rdi, (%rsi)
	cmovbq	%rcx, %rax
	movl	%eax, %ecx
	movl	(%rdx), %eax
	addl	$1, %eax
	movl	%eax, (%rdx)
	cmpl	%ecx, %eax
	jae	.LBB5_8
	jmp	.LBB5_5
.LBB5_8:
	movq	56(%rbx), %rax
	movq	64(%rbx), %rcx
	movl	$0, (%rcx)
	movl	$0, (%rax)
	movq	104(%rbx), %r9
	movq	80(%rbx), %r8
	movq	96(%rbx), %rcx
	movq	40(%rbx), %rdx
	movq	120(%rbx), %rsi
	movq	112(%rbx), %rdi
	movq	144(%rbx), %r10
	movq	88(%rbx), %r11
	vmovdqu64	384(%rbx), %zmm0
	vmovdqu64	448(%rbx), %zmm1
	vmovdqu64	256(%rbx), %zmm2
	vmovdqu64	320(%rbx), %zmm3
	subq	$48, %rsp
	movq	%rsp, %rax
	movq	%r11, 32(%rax)
	movq	%r10, 24(%rax)
	movq	%rdi, (%rax)
	movq	%rsi, 8(%rax)
	movq	%rdx, 16(%rax)
	movabsq	$.LCPI5_0, %rax
	vpbroadcastq	(%rax), %zmm5
	movabsq	$_ZGVbN16vvv___clang_ocl_kern_imp_k, %rax
	xorl	%edx, %edx
	movl	$16, %edi
	leaq	200(%rbx), %rsi
	vmovaps	%zmm5, %zmm4
	callq	*%rax
	addq	$48, %rsp
	movq	152(%rbx), %rcx
	movq	176(%rbx), %rdx
	movq	(%rdx), %rax
	addq	$16, %rax
	movq	%rax, (%rdx)
	cmpq	%rcx, %rax
	jb	.LBB5_14
	movq	160(%rbx), %rcx
	movq	184(%rbx), %rdx
	movq	176(%rbx), %rax
	movq	$0, (%rax)
	movq	(%rdx), %rax
	addq	$1, %rax
	movq	%rax, (%rdx)
	cmpq	%rcx, %rax
	jb	.LBB5_14
	movq	168(%rbx), %rcx
	movq	192(%rbx), %rdx
	movq	184(%rbx), %rax
	movq	$0, (%rax)
	movq	(%rdx), %rax
	addq	$1, %rax
	movq	%rax, (%rdx)
	cmpq	%rcx, %rax
	jb	.LBB5_14
	movq	192(%rbx), %rax
	movq	$0, (%rax)
	movq	$0, 224(%rbx)
	movl	$0, 236(%rbx)
	jmp	.LBB5_15
.LBB5_14:
	movq	224(%rbx), %rax
	addq	$8, %rax
	movq	%rax, 224(%rbx)
	jmp	.LBB5_2
.LBB5_15:
	jmp	.LBB5_16
.LBB5_16:
	movq	144(%rbx), %rcx
	movq	224(%rbx), %rdx
	movq	%rdx, %rsi
	addq	$4, %rsi
	movq	%rcx, %rax
	addq	%rsi, %rax
	movq	%rax, 240(%rbx)
	movq	240(%rbx), %rax
	addq	$0, %rdx
	addq	%rdx, %rcx
	movq	%rcx, 248(%rbx)
	movq	248(%rbx), %rcx
	movl	$0, (%rcx)
	movl	$1, (%rax)
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end5:
	.size	k, .Lfunc_end5-k

	.type	.L.str.14,@object
	.section	.lrodata.str1.1,"aMSl",@progbits,1
.L.str.14:
	.asciz	"Scalar sub_group_clustered_reduce_logical_and execution breaks subgroup semantics!"
	.size	.L.str.14, 83

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
