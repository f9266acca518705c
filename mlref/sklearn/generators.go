package sklearn

import (
	"reflect"

	"github.com/coursecheck/coursecheck/mlref/datasets"
)

func generators() []*entry {
	const common = "n_samples shuffle random_state "
	return []*entry{
		generator("make_classification", class[datasets.Classification]("", common+`n_features n_informative
			n_redundant n_repeated n_classes n_clusters_per_class weights flip_y class_sep hypercube`), "", ""),
		generator("make_regression", class[datasets.Regression]("", common+"n_features n_informative bias noise coef"),
			"coef", "MakeWithCoef"),
		generator("make_blobs", class("", common+"n_features centers cluster_std center_box return_centers", blobs),
			"return_centers", "MakeWithCenters"),
		generator("make_moons", class("", common+"noise", curve[datasets.Moons]), "", ""),
		generator("make_circles", class("", common+"noise factor", curve[datasets.Circles]), "", ""),
	}
}

// generator makes a function of a struct's Make method, or of another method if a flag is set.
func generator(name string, settings *entry, flag, flagged string) *entry {
	return function("datasets."+name, settings.goName, settings.options, func(o *options) any {
		method := "Make"
		if o.take(flag) == true {
			method = flagged
		}
		return o.invoke(reflect.ValueOf(settings.config(o)).MethodByName(method))
	})
}

func blobs(o *options, c *datasets.Blobs) {
	if _, isCount := o.get("n_samples").(int); !isCount {
		c.Sizes = toData(o.take("n_samples")).ints()
	}
	if count, isCount := o.get("centers").(int); isCount {
		c.Clusters = count
		o.take("centers")
	} else if o.get("centers") != nil {
		o.take("n_features")
	}
	c.ClusterStd = toData(o.take("cluster_std")).numbers
}

func curve[C any](o *options, _ *C) {
	if o.get("noise") != nil && number(o.get("noise")) == 0 {
		o.take("noise")
	}
}
