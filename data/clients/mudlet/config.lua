-- Mudlet names the installed package after this, and the file offered must have the same name.
mpackage = "segment"
title = "Gauges, the segment clock and maneuver keys"
description = "Shows STUN, BODY, END and the clock. F1 to F8 give orders."
