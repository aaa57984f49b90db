"""Draw a pennant on a pole, with the turtle. The pole starts where the turtle
does, and goes 200 steps straight up. The pennant is a triangle whose three sides
are 80 steps long. One of them is the top 80 steps of the pole, and its tip points
to the right. Fill it with "red", and leave the lines black.
"""

import turtle

turtle.left(90)
turtle.forward(200)
turtle.fillcolor("red")
turtle.begin_fill()
for _ in range(3):
    turtle.right(120)
    turtle.forward(80)
turtle.end_fill()
turtle.done()
