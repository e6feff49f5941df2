/** Submits no job. */
public final class Idle {

  public static void main(String[] args) {}
}
