package main

import "testing"

func TestEveryMutantApplies(t *testing.T) {
	const root = "../../.."
	all, err := readMutants(root)
	if err != nil || len(all) < 30 {
		t.Fatalf("%d mutants, error %v", len(all), err)
	}
	seen := map[string]bool{}
	for _, m := range all {
		if _, err := m.apply(root); err != nil {
			t.Errorf("%v; aim it again in %s", err, lists)
		}
		if seen[m.name] {
			t.Errorf("two mutants are called %s", m.name)
		}
		seen[m.name] = true
	}
}
