; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @k(i32 noundef %n0, ptr noundef align 4 %out, i32 noundef %n1) #0 !kernel_arg_addr_space !3 !kernel_arg_access_qual !4 !kernel_arg_type !5 !kernel_arg_base_type !5 !kernel_arg_type_qual !6 !kernel_arg_name !7 {
entry:
  %n0.addr = alloca i32, align 4
  %out.addr = alloca ptr, align 8
  %n1.addr = alloca i32, align 4
  %x = alloca i32, align 4
  %cleanup.dest.slot = alloca i32, align 4
  store i32 %n0, ptr %n0.addr, align 4, !tbaa !8
  store ptr %out, ptr %out.addr, align 8, !tbaa !12
  store i32 %n1, ptr %n1.addr, align 4, !tbaa !8
  call void @llvm.lifetime.start.p0(i64 4, ptr %x) #3
  store i32 0, ptr %x, align 4, !tbaa !8
  %0 = load i32, ptr %n1.addr, align 4, !tbaa !8
  switch i32 %0, label %sw.default [
    i32 1, label %sw.bb
    i32 3, label %sw.epilog
  ]

sw.bb:                                            ; preds = %entry
  %1 = load i32, ptr %n0.addr, align 4, !tbaa !8
  %tobool = icmp ne i32 %1, 0
  br i1 %tobool, label %if.then, label %sw.epilog

if.then:                                          ; preds = %sw.bb
  store i32 1, ptr %cleanup.dest.slot, align 4
  br label %cleanup

sw.default:                                       ; preds = %entry
  store i32 1, ptr %x, align 4, !tbaa !8
  br label %sw.epilog

sw.epilog:                                        ; preds = %sw.default, %entry, %sw.bb
  call void @_Z7barrierj(i32 noundef 1) #4
  %2 = load i32, ptr %x, align 4, !tbaa !8
  %3 = load ptr, ptr %out.addr, align 8, !tbaa !12
  %arrayidx = getelementptr inbounds i32, ptr %3, i64 0
  store i32 %2, ptr %arrayidx, align 4, !tbaa !8
  store i32 0, ptr %cleanup.dest.slot, align 4
  br label %cleanup

cleanup:                                          ; preds = %sw.epilog, %if.then
  call void @llvm.lifetime.end.p0(i64 4, ptr %x) #3
  ret void
}
