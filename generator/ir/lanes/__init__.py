"""Lowers kernels to vectors of elements of Fp, with one register for each limb.

graph -> sums of products -> lanes of vectors -> steps with bounds -> an order and storage
"""
