"""Ask how many guests come, and then how many slices each of them eats.
A pizza has 8 slices. Print how many pizzas to order, and then how many slices
are left over. The words around the two numbers are up to you.

For 5 guests who eat 3 slices each: "Pizzas: 2, slices left: 1".

Compare: numbers
Typed: 5 | 3
Typed: 1..40 | 1..6
"""

guests = int(input("Guests: "))
each = int(input("Slices for each: "))
slices = guests * each
pizzas = (slices + 7) // 8
print(f"Pizzas: {pizzas}, slices left: {pizzas * 8 - slices}")
