; Function Attrs: minsize mustprogress nofree norecurse nosync nounwind optsize willreturn
define dso_local spir_kernel void @k(i32 addrspace(1)* nocapture noundef readonly %in, i32 addrspace(1)* nocapture noundef writeonly %out) local_unnamed_addr #0 !dbg !6 !kernel_arg_addr_space !20 !kernel_arg_access_qual !21 !kernel_arg_type !22 !kernel_arg_base_type !22 !kernel_arg_type_qual !23 !kernel_arg_name !24 {
entry:
  call void @llvm.dbg.value(metadata i32 addrspace(1)* %in, metadata !17, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !25
  call void @llvm.dbg.value(metadata i32 addrspace(1)* %out, metadata !18, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !25
  call void @llvm.dbg.value(metadata i32 0, metadata !19, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !25
  %0 = load i32, i32 addrspace(1)* %in, align 4, !dbg !26, !tbaa !28
  %1 = call i32 @llvm.usub.sat.i32(i32 10859280, i32 %0), !dbg !32
  %2 = sub nsw i32 0, %1, !dbg !32
  call void @llvm.dbg.value(metadata i32 %2, metadata !19, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !25
  store i32 %2, i32 addrspace(1)* %out, align 4, !dbg !33, !tbaa !28
  ret void, !dbg !34
}
