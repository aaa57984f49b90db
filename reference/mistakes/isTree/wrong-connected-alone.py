# Forgets to ask about cycles.
# Diagnoses: why.cycles_forgotten
class Laby:
    def isTree(self):
        return self.isConnected()
