package oozie

import (
	"maps"
	"path"
	"slices"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/properties"
)

// The root elements of the kinds of application.
const (
	bundle      = "bundle-app"
	coordinator = "coordinator-app"
	workflow    = "workflow-app"
)

// applicationKinds gives, for each kind, the property that names one to submit, its usual file, and its file of
// defaults.
var applicationKinds = map[string]struct{ property, file, defaults string }{
	bundle:      {"oozie.bundle.application.path", "bundle.xml", "bundle-config-default.xml"},
	coordinator: {"oozie.coord.application.path", "coordinator.xml", "coord-config-default.xml"},
	workflow:    {"oozie.wf.application.path", "workflow.xml", "config-default.xml"},
}

// maxRuns bounds the applications that one submission starts, since sub-workflows can multiply at every level.
const maxRuns = 2000

// application is a bundle, a coordinator or a workflow.
type application struct {
	host.File
	root *element
}

// instance is an application with the properties that one job gives it.
type instance struct {
	name string
	job  properties.Set
}

// submission is a file of properties, as `oozie job -config` takes it.
type submission struct {
	host.File
	job properties.Set
}

// inventory holds the Oozie files of a project.
type inventory struct {
	applications map[string]application
	submissions  []submission
	// unmatched holds, by folder, the submissions that name no application of the project.
	unmatched map[string][]properties.Set
}

// jobsOf returns the properties of each job that runs a workflow. It returns one empty set if no job does.
func jobsOf(file host.File) []properties.Set {
	type key struct{}
	jobs := host.Memo(file.Project, key{}, func() map[string][]properties.Set { return newInventory(file.Project).jobs() })
	if len(jobs[file.Name]) == 0 {
		return []properties.Set{nil}
	}
	return jobs[file.Name]
}

func newInventory(project *host.Project) *inventory {
	inv := &inventory{applications: map[string]application{}, unmatched: map[string][]properties.Set{}}
	for _, name := range project.Below(".") {
		if extension := strings.ToLower(path.Ext(name)); extension != ".xml" && extension != ".properties" {
			continue
		}
		switch file, ok := project.Open(name); {
		case !ok:
		case !isXML(name):
			job, _ := properties.Parse(file)
			inv.submissions = append(inv.submissions, submission{file, job})
		case strings.Contains(file.Text, "uri:oozie:"):
			if doc, _, err := parseXML(file); err == nil && applicationKinds[doc.root.name].file != "" {
				inv.applications[name] = application{file, doc.root}
			}
		case strings.Contains(file.Text, ".application.path"):
			inv.submissions = append(inv.submissions, submission{file, readConfiguration(project, name)})
		}
	}
	return inv
}

// jobs returns the property sets that each application runs with. It follows every submission to its workflows,
// and then does the same for the applications that nothing starts.
func (inv *inventory) jobs() map[string][]properties.Set {
	jobs := map[string][]properties.Set{}
	keep := func(runs []instance) {
		for _, r := range runs {
			jobs[r.name] = append(jobs[r.name], r.job)
		}
	}
	for _, submitted := range inv.submissions {
		keep(inv.submit(submitted))
	}
	names, started, isCalled := slices.Sorted(maps.Keys(inv.applications)), map[string][]instance{}, map[string]bool{}
	for _, name := range names {
		if len(jobs[name]) > 0 {
			continue
		}
		for _, job := range inv.guessJobs(name) {
			runs := inv.follow(nil, nil, instance{name, job.WithoutSamples()})
			started[name] = append(started[name], runs...)
			for _, called := range runs[1:] {
				isCalled[called.name] = true
			}
		}
	}
	for _, name := range names {
		if !isCalled[name] {
			keep(started[name])
		}
	}
	return jobs
}

// submit returns all that a submission starts.
func (inv *inventory) submit(submitted submission) []instance {
	for _, kind := range []string{bundle, coordinator, workflow} {
		if _, names := submitted.job[applicationKinds[kind].property]; !names {
			continue
		}
		job := submitted.job.WithoutSamples()
		written, _ := properties.NewResolver(job).Get(applicationKinds[kind].property)
		if name, ok := submitted.Project.Find(submitted.Name, fileOf(kind, written)); ok && inv.isKind(name, kind) {
			return inv.follow(nil, nil, instance{name, job})
		}
	}
	folder := path.Dir(submitted.Name)
	inv.unmatched[folder] = append(inv.unmatched[folder], submitted.job)
	return nil
}

// guessJobs returns the property files beside an application that no submission names, since the command line may
// give its path. A file that gives it no value, such as log4j.properties, does not count.
func (inv *inventory) guessJobs(name string) (jobs []properties.Set) {
	for _, job := range inv.unmatched[path.Dir(name)] {
		for key := range job {
			if strings.Contains(inv.applications[name].Text, "${"+key+"}") {
				jobs = append(jobs, job)
				break
			}
		}
	}
	if len(jobs) == 0 {
		return []properties.Set{nil}
	}
	return jobs
}

func (inv *inventory) isKind(name, kind string) bool {
	app, ok := inv.applications[name]
	return ok && app.root.name == kind
}

// fileOf returns the file that an application's path means, which may name only the folder.
func fileOf(kind string, written host.Text) string {
	if name := written.String(); isXML(name) {
		return name
	}
	return written.String() + "/" + applicationKinds[kind].file
}

// follow appends an instance and all that it starts. callers are the applications that led to it.
func (inv *inventory) follow(runs []instance, callers []string, current instance) []instance {
	if len(runs) >= maxRuns || slices.Contains(callers, current.name) {
		return runs
	}
	runs, callers = append(runs, current), append(slices.Clip(callers), current.name)
	app := inv.applications[current.name]
	kind, launches := app.launches()
	if len(launches) == 0 {
		return runs
	}
	scope := newScope(app.File, app.root, current.job)
	for _, launch := range launches {
		written := fileOf(kind, scope.value(launch.child("app-path")))
		job := scope.evaluated(launch.child("configuration").properties())
		if app.root.name != workflow || launch.child("propagate-configuration") != nil {
			job = properties.Merge(scope.values, job)
		}
		if name, ok := app.find(written); ok && inv.isKind(name, kind) {
			runs = inv.follow(runs, callers, instance{name, job})
		}
	}
	return runs
}

// find returns the file of an application that this one starts.
func (a application) find(written string) (string, bool) {
	if a.root.name == workflow {
		return findOwn(a.File, written)
	}
	return a.Project.Find(a.Name, written)
}

// launches returns the elements that start other applications, and the kind of those.
func (a application) launches() (kind string, launches []*element) {
	if a.root.name == bundle {
		return coordinator, a.root.all("coordinator")
	}
	for _, action := range a.root.all("action") {
		launches = append(append(launches, action.all("workflow")...), action.all("sub-workflow")...)
	}
	return workflow, launches
}
