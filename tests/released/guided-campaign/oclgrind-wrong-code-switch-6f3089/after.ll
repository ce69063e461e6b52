; Function Attrs: convergent minsize norecurse nounwind optsize
define dso_local spir_kernel void @k(i32 addrspace(1)* noundef %out, i32 noundef %n) local_unnamed_addr #0 !dbg !6 !kernel_arg_addr_space !18 !kernel_arg_access_qual !19 !kernel_arg_type !20 !kernel_arg_base_type !20 !kernel_arg_type_qual !21 !kernel_arg_name !22 {
entry:
  call void @llvm.dbg.value(metadata i32 addrspace(1)* %out, metadata !16, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !23
  call void @llvm.dbg.value(metadata i32 %n, metadata !17, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !23
  %trunc = trunc i32 %n to i3, !dbg !24
  switch i3 %trunc, label %sw.epilog [
    i3 -4, label %sw.bb
    i3 -3, label %sw.bb
  ], !dbg !24

sw.bb:                                            ; preds = %entry, %entry
  store i32 1, i32 addrspace(1)* %out, align 4, !dbg !25, !tbaa !27
  br label %sw.epilog, !dbg !31

sw.epilog:                                        ; preds = %sw.bb, %entry
  ret void, !dbg !32
}
