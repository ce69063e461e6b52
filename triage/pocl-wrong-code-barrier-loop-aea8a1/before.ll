; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @k(ptr noundef align 4 %out, i32 noundef %n) #0 !kernel_arg_addr_space !5 !kernel_arg_access_qual !6 !kernel_arg_type !7 !kernel_arg_base_type !7 !kernel_arg_type_qual !8 !kernel_arg_name !9 {
entry:
  %out.addr = alloca ptr, align 8
  %n.addr = alloca i32, align 4
  %x0 = alloca i32, align 4
  %x1 = alloca i32, align 4
  %i = alloca i32, align 4
  store ptr %out, ptr %out.addr, align 8, !tbaa !10
  store i32 %n, ptr %n.addr, align 4, !tbaa !14
  call void @_Z7barrierj(i32 noundef 1) #4
  call void @llvm.lifetime.start.p0(i64 4, ptr %x0) #5
  store i32 1, ptr %x0, align 4, !tbaa !14
  call void @llvm.lifetime.start.p0(i64 4, ptr %x1) #5
  store i32 0, ptr %x1, align 4, !tbaa !14
  br label %do.body

do.body:                                          ; preds = %for.cond.cleanup, %entry
  %0 = load i32, ptr %x1, align 4, !tbaa !14
  %inc = add i32 %0, 1
  store i32 %inc, ptr %x1, align 4, !tbaa !14
  call void @llvm.lifetime.start.p0(i64 4, ptr %i) #5
  store i32 0, ptr %i, align 4, !tbaa !14
  br label %for.cond

for.cond:                                         ; preds = %for.body, %do.body
  %1 = load i32, ptr %i, align 4, !tbaa !14
  %cmp = icmp ult i32 %1, 4
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(i64 4, ptr %i) #5
  %2 = load i32, ptr %x1, align 4, !tbaa !14
  %call = call i64 @_Z13get_global_idj(i32 noundef 0) #6
  %conv = trunc i64 %call to i32
  %cmp2 = icmp ult i32 %2, %conv
  br i1 %cmp2, label %do.body, label %do.end, !llvm.loop !16

for.body:                                         ; preds = %for.cond
  %3 = load i32, ptr %x0, align 4, !tbaa !14
  %mul = mul i32 %3, 3
  %4 = load i32, ptr %n.addr, align 4, !tbaa !14
  %add = add i32 %mul, %4
  store i32 %add, ptr %x0, align 4, !tbaa !14
  %5 = load i32, ptr %i, align 4, !tbaa !14
  %inc1 = add i32 %5, 1
  store i32 %inc1, ptr %i, align 4, !tbaa !14
  br label %for.cond, !llvm.loop !18

do.end:                                           ; preds = %for.cond.cleanup
  %6 = load i32, ptr %x0, align 4, !tbaa !14
  %7 = load ptr, ptr %out.addr, align 8, !tbaa !10
  %call4 = call i64 @_Z13get_global_idj(i32 noundef 0) #6
  %arrayidx = getelementptr inbounds i32, ptr %7, i64 %call4
  store i32 %6, ptr %arrayidx, align 4, !tbaa !14
  call void @llvm.lifetime.end.p0(i64 4, ptr %x1) #5
  call void @llvm.lifetime.end.p0(i64 4, ptr %x0) #5
  ret void
}
