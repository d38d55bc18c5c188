package marks

import (
	"github.com/battleship/battleship/cmd/kata/internal/mutant"
	"github.com/battleship/battleship/cmd/kata/internal/project"
)

type projectsJSON struct {
	Students []projectJSON `json:"students"`
}

type projectJSON struct {
	Name   string         `json:"name"`
	Total  *float64       `json:"total"` // null if it is unreadable
	OutOf  int            `json:"out_of"`
	Status project.Status `json:"status"`
	Works  worksJSON      `json:"works"`
	Tested *testedJSON    `json:"tested"` // null for another language
	Notes  []string       `json:"notes"`
	Next   string         `json:"next"`
	Evidence
}

type worksJSON struct {
	Stages  int    `json:"stages"`
	Failure string `json:"failure"`
}

type testedJSON struct {
	Mark      float64        `json:"mark"`
	TestsPass bool           `json:"tests_pass"`
	Coverage  int            `json:"coverage_percent"`
	Faults    int            `json:"faults"`
	Noticed   int            `json:"noticed"`
	Survivors []survivorJSON `json:"survivors"`
}

type survivorJSON struct {
	Place   string `json:"place"`
	Line    string `json:"line"`
	Changed string `json:"changed"`
	Reached bool   `json:"reached"`
}

func jsonOf(class []projectMarks) (all projectsJSON) {
	for _, d := range class {
		r := d.report
		student := projectJSON{
			Name: d.student, OutOf: r.OutOf(), Status: r.Status(), Next: r.Next(),
			Works:    worksJSON{Stages: int(r.Works.Passed)},
			Notes:    append(append([]string{}, r.Obstacles()...), r.Notes()...), // never null
			Evidence: d.evidence,
		}
		if total := r.Total(); r.Fault == nil {
			student.Total = &total
		}
		if r.Works.Fault != nil {
			student.Works.Failure = r.Works.Fault.Text()
		}
		if r.TestsCount() && r.Fault == nil {
			student.Tested = testedOf(r)
		}
		all.Students = append(all.Students, student)
	}
	return all
}

func testedOf(r project.Report) *testedJSON {
	faults := r.Tested.Mutants
	tested := &testedJSON{
		Mark: r.TestedMark(), TestsPass: r.Tested.Passes(), Coverage: project.Percent(r.Tested.Covered()),
		Faults: faults.Judged(), Noticed: faults.Count(mutant.Noticed), Survivors: []survivorJSON{},
	}
	for _, m := range faults.Worst(project.Survivors) {
		survivor := survivorJSON{m.Place(), m.Before, m.After, m.Verdict == mutant.Survived}
		tested.Survivors = append(tested.Survivors, survivor)
	}
	return tested
}
