"""A simulator of SPARC V8 and the extended LEON-2. Unicorn has neither their traps nor cycles."""
