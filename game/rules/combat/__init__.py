"""An Attack, from its plan to its last consequence."""
