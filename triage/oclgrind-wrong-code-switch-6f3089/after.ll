; Function Attrs: convergent minsize norecurse nounwind optsize
define dso_local spir_kernel void @k(i32 addrspace(1)* noundef %out, i32 noundef %n) local_unnamed_addr #0 !dbg !6 !kernel_arg_addr_space !17 !kernel_arg_access_qual !18 !kernel_arg_type !19 !kernel_arg_base_type !19 !kernel_arg_type_qual !20 !kernel_arg_name !21 {
entry:
  call void @llvm.dbg.value(metadata i32 addrspace(1)* %out, metadata !15, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !22
  call void @llvm.dbg.value(metadata i32 %n, metadata !16, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !22
  %trunc = trunc i32 %n to i2, !dbg !23
  switch i2 %trunc, label %sw.epilog [
    i2 -1, label %sw.bb
    i2 0, label %sw.bb
  ], !dbg !23

sw.bb:                                            ; preds = %entry, %entry
  store i32 1, i32 addrspace(1)* %out, align 4, !dbg !24, !tbaa !26
  br label %sw.epilog, !dbg !30

sw.epilog:                                        ; preds = %sw.bb, %entry
  ret void, !dbg !31
}
