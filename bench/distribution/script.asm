; Functions made by macros, with jumps whose lengths depend on each other.
%define slot(n) [rsp + 8 * (n) + 16]

%macro function 2
%1:     push    rbx
        sub     rsp, 8 * %2 + 16
        xor     ebx, ebx
%%loop: mov     rax, [rdi + rbx * 8 + %2 * 24]
        test    rax, rax
        jz      %%done
%if %2 % 3
        imul    rax, rsi, %2 * 1000 + 7
        movdqu  xmm1, slot (%2 / 2)
        paddd   xmm1, [rel table + 16 * (%2 & 3)]
%else
        lea     rdi, [rax + rsi * 4 - %2]
        call    first
%endif
        mov     slot (%2 - 1), rax
        inc     ebx
        cmp     ebx, 1 << (%2 % 12)
        jb      %%loop
        js      last
%%done: add     rsp, 8 * %2 + 16
        pop     rbx
        ret
%endmacro

first:
%assign n 1
%rep 8
        function step %+ n, n
%assign n n + 1
%endrep
last:   ret
table:  dd      last - first, step1 - first, step2 - step1, (last - step3) / 4
        times 12 dd 0x01020304
        db      "done", 0
