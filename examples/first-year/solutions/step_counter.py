"""Read the steps of one day after another, each on a line, until the line is empty.
Print the sum of all steps, and then on how many days there were at least 10000.
The words around the two numbers are up to you.

For 8000, 10000 and 12500: "Steps: 30500, good days: 2".

Compare: numbers
Typed: 8000 | 10000 | 12500 | ""
Typed: 0..20000 | 0..20000 | ""
"""

total = 0
good_days = 0
line = input("Steps: ")
while line != "":
    steps = int(line)
    total += steps
    if steps >= 10000:
        good_days += 1
    line = input("Steps: ")
print(f"Steps: {total}, good days: {good_days}")
