def add_to(answers, setting): pass
def export(known): return iter(())
