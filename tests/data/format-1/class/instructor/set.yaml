# Written by grade. Editing this file can change the data that it deals.
class_format: 1
audience: "instructor"
title: "Week 1"
id_name: "student id"
id_shapes: ["5 digits", "letters"]
seed: "115057126773845"
pass_mark: "0.8"
feedback: "hints"
exercises:
- {"title": "Advertising and sales", "story": "A chain of bicycle shops let each manager choose how much to spend on local advertising last spring. Head office now\nhas the {{ x.label }} and {{ y.label }} of {{ n }} shops, and wants to know what the next thousand euros would buy.\n\nFit the least-squares line, judge how well it fits, and say how sure you can be.\n", "x": {"label": "advertising", "unit": "k€"}, "y": {"label": "sales", "unit": "k€"}, "data": {"simulate": {"n": "12", "x": ["2", "20"], "intercept": ["20", "60"], "slope": ["1.5", "4"], "r2": ["0.6", "0.9"], "decimals": "1"}}, "settings": {"level": "0.95", "x0": "15"}, "questions": ["b", "a", "r2", "t", "ci_b", "ci_mean", "pi"], "id": "ols-basics", "max_hint_level": "3", "credit": {"carried": "1", "imprecise": "0.5"}}
- {"title": "Rent", "story": "{{ n }} flats.", "x": {"label": "área", "unit": "m²", "transform": ""}, "y": {"label": "rent", "unit": "€", "transform": "log"}, "data": {"points": {"x": ["31.0", "44.0", "52.0", "58.0", "67.0", "75.0", "88.0", "96.0"], "y": ["540.0", "610.0", "820.0", "760.0", "990.0", "1010.0", "1340.0", "1280.0"], "sample": "5"}}, "settings": {"x0": ["40", "70"], "alternative": {"one_of": ["greater", "two-sided"]}}, "notation": "b0b1", "questions": ["b", {"ask": "p", "points": "2"}, "decision", {"id": "cause", "text": "Cause?", "choices": ["Yes", {"text": "Not by itself", "right": "true"}]}], "id": "own", "max_hint_level": "3", "credit": {"carried": "1", "imprecise": "0.5"}}
