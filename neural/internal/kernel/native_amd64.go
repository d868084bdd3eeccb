package kernel

import "golang.org/x/sys/cpu"

func native() []Set {
	var sets []Set
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ {
		sets = append(sets, Set{Name: "avx512", BF16: cpu.X86.HasAVX512BF16, VNNI: cpu.X86.HasAVX512VNNI, asm: &avx512})
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		sets = append(sets, Set{Name: "avx2", asm: &avx2})
	}
	return sets
}
